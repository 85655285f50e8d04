#include "engines/search/walk.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "engines/search/bookmark.hpp"

namespace enprise::search {
namespace {

/// Enough subtrees for the threads to finish together, and for a fair estimate of progress.
constexpr std::size_t subtrees_wanted = 512;
constexpr std::size_t most_split_bytes = std::size_t{12} << 20;
/// A tree smaller than this is not worth splitting, and going deep first finds a placement early.
constexpr std::int64_t first_dive_nanoseconds = 200'000;

std::size_t bytes_of(const Node& node) {
  return sizeof(Subtree) + (2 * node.available.size() + node.open.size()) * sizeof(Word) +
         node.chosen.size() * sizeof(int);
}

/// Replaces the shallowest subtrees by their children until there are enough.
void refine(Walker& walker, std::vector<Subtree>& subtrees) {
  for (std::size_t depth = 0; subtrees.size() < subtrees_wanted && depth < 16; ++depth) {
    std::vector<Subtree> finer;
    for (Subtree& subtree : subtrees) {
      const std::size_t first = finer.size();
      if (subtree.node.chosen.size() > depth || first * bytes_of(subtree.node) > most_split_bytes) {
        finer.push_back(std::move(subtree));
        continue;
      }
      walker.start(subtree.node);
      walker.hand_out(finer);
      if (first == finer.size()) continue;
      finer[first].rest_depth = subtree.rest_depth;
      finer[first].rest_available = std::move(subtree.rest_available);
    }
    subtrees = std::move(finer);
  }
}

}  // namespace

void walk(const Tables& tables, const Node& root, Run& run, bool in_parallel, const Found& found) {
  Shared shared{tables, found};
  Walker walker(shared, run);
  walker.start(root);
  if (const auto bound = walker.root_bound(); bound && tables.proves_bounds) run.prove(*bound);
  if (walker.advance(first_dive_nanoseconds)) return;
  if (!in_parallel || walker.pending() * bytes_of(root) > most_split_bytes) {
    walker.advance();
    return;
  }
  std::vector<Subtree> subtrees;
  walker.hand_out(subtrees);
  refine(walker, subtrees);
  std::size_t shallowest = std::numeric_limits<std::size_t>::max();
  for (const Subtree& each : subtrees) shallowest = std::min(shallowest, each.node.chosen.size());
  const auto is_large = [&](const Subtree& each) {
    return each.node.chosen.size() <= shallowest + 1;
  };
  const auto large = static_cast<double>(std::count_if(subtrees.begin(), subtrees.end(), is_large));
  Bookmark bookmark(tables, subtrees, tables.proves_bounds ? run.keeper() : nullptr);
  run.parallel(subtrees.size(), [&](std::size_t job, Run& worker) {
    if (shared.ended) return;
    Walker part(shared, worker);
    part.start(subtrees[job].node);
    bookmark.finish(job, part);
    if (is_large(subtrees[job])) worker.advance(1 / large);
  });
}

}  // namespace enprise::search
