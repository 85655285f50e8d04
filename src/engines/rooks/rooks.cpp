// Counts placements and covers, and finds least covers, for a piece that rides two families of
// lines, as rooks and bishops do. The lines, cut at walls, are the vertices of a graph and the
// squares its edges; a packing is a matching, and a cover occupies a line of every target. Each
// component is counted apart: by the Ferrers recurrence where the lines nest; else by a sweep that
// is polynomial where most lines look alike and exponential in the width where they do not; or by
// Glynn's formula, at 2^lines steps of a nanosecond or two. A symmetry folds the graph onto itself.
#include <algorithm>
#include <cmath>

#include "engines/engine.hpp"
#include "engines/rooks/census.hpp"
#include "engines/rooks/cover.hpp"
#include "model/routes.hpp"

namespace enprise {
namespace rooks {
namespace {

constexpr int most_squares = 1 << 21;
/// The search for a cover recurses once for each line.
constexpr int most_lines_searched = 4000;
constexpr double quick_count = 1e8;
constexpr double hopeless_count = 1e14;

/// Hands the task's census to `use`; null if the lines do not capture the task.
template <class Answer, class Use>
std::optional<Answer> with_census(const Task& task, Run& run, Use use) {
  const Directions directions = directions_of(task.rules.kinds[0]).value();
  if (auto boards = bare_heights(task, directions)) return use(Census(task, *std::move(boards)));
  if (task.rules.geometry.size() > most_squares) return std::nullopt;
  const std::optional<Lattice> lattice = build_lattice(task, directions, run);
  if (!lattice) return std::nullopt;
  return use(Census(task, *lattice, run.poll()));
}

bool all_crossings(const Lattice& lattice, bool (*test)(const Crossing&)) {
  return std::all_of(lattice.crossings.begin(), lattice.crossings.end(), test);
}

/// Whether the least number of pieces is the same as with none of `total` and `independent`.
bool is_plain_cover(const Rules& rules, const Lattice& lattice) {
  const auto is_open = [](const Crossing& at) { return !at.is_target || !at.stands.empty(); };
  return !rules.problem.total && (!keeps_apart(rules) || all_crossings(lattice, is_open));
}

std::optional<Bid> bid_for_cover(const Task& task, Run& run) {
  const Rules& rules = task.rules;
  if (rules.has_army || !rules.has_targets() || rules.geometry.size() > most_squares) {
    return std::nullopt;
  }
  const auto lattice = build_lattice(task, directions_of(rules.kinds[0]).value(), run);
  if (!lattice || !is_plain_cover(rules, *lattice)) return std::nullopt;
  bool nested = all_crossings(*lattice, [](const Crossing& at) { return at.is_target; });
  for (const Graph& graph : lattice->graphs) {
    if (graph.size() > most_lines_searched) return std::nullopt;
    nested = nested && heights_of(graph);
  }
  if (nested) return Bid{Bid::ideal, "the piece rides two families of lines, which nest"};
  return Bid{Bid::good, "the piece rides two families of lines"};
}

class Rooks final : public Engine {
 public:
  std::string_view name() const override { return "rooks"; }
  bool takes_narrowed_tasks() const override { return true; }

  std::optional<Bid> bid(const Task& task, Run& run) const override {
    const Rules& rules = task.rules;
    if (task.goal == Goal::list || rules.question == Question::best || rules.kinds.size() != 1 ||
        rules.weighted() || !directions_of(rules.kinds[0]) || !is_pairwise(rules)) {
      return std::nullopt;
    }
    if (task.goal == Goal::optimise) return bid_for_cover(task, run);
    const auto time =
        with_census<double>(task, run, [](const Census& census) { return census.nanoseconds(); });
    if (!time || std::isinf(*time)) return std::nullopt;
    const char* why = "the piece rides two families of lines";
    if (*time < quick_count || rules.geometry.size() > most_squares) return Bid{Bid::ideal, why};
    return Bid{*time < hopeless_count ? Bid::good : Bid::poor, why};
  }

  void optimise(const Task& task, Run& run) const override {
    const Lattice lattice =
        build_lattice(task, directions_of(task.rules.kinds[0]).value(), run).value();
    if (lattice.contradictory) return;
    std::vector<Pick> picks = task.restriction.forced;
    for (const Graph& graph : lattice.graphs) {
      std::optional<std::vector<Post>> posts = least_cover(lattice, graph, run);
      if (!posts) return;
      if (keeps_apart(task.rules)) spread_out(lattice, graph, *posts);
      for (const Post& post : *posts) picks.push_back({0, post.link.square});
    }
    run.offer(picks);
  }

  Tally count(const Task& task, Run& run) const override {
    return with_census<Tally>(task, run, [&](const Census& census) { return census.tally(run); })
        .value();
  }
};

}  // namespace
}  // namespace rooks

const Engine& rooks_engine() { return instance<rooks::Rooks>(); }

}  // namespace enprise
