// At most one option of a clique is chosen. The lines of riders and the blocks of kings are found
// as cliques of the conflict graph, so any piece gets them.
#include <algorithm>

#include "engines/branch/program.hpp"

namespace enprise::branch {
namespace {

/// Grows cliques to maximal ones.
class CliqueGrower {
 public:
  CliqueGrower(const Part& part, const Poll& poll)
      : part_(part), poll_(poll), marks_(part.size()) {}

  /// Adds the options that leave the most candidates first, which finds a line from any two of its
  /// squares. The clique ends up sorted.
  void grow(std::vector<int>& clique) {
    const std::span<const int> first = part_.conflicts[clique[0]];
    candidates_.assign(first.begin(), first.end());
    for (std::size_t i = 1; i < clique.size(); ++i) keep_rivals_of(clique[i], candidates_);
    if (candidates_.size() > 2) rank_candidates();
    while (!candidates_.empty()) {
      clique.push_back(candidates_.front());
      keep_rivals_of(clique.back(), candidates_);
    }
    std::sort(clique.begin(), clique.end());
  }

  void keep_rivals_of(int option, std::vector<int>& options) {
    mark(part_.conflicts[option]);
    std::size_t kept = 0;
    for (const int other : options) {
      options[kept] = other;
      kept += marks_[other] == stamp_ ? 1 : 0;
    }
    options.resize(kept);
    poll_(20 + std::ssize(part_.conflicts[option]));
  }

 private:
  void mark(std::span<const int> options) {
    ++stamp_;
    for (const int option : options) marks_[option] = stamp_;
  }

  void rank_candidates() {
    mark(candidates_);
    ranked_.clear();
    for (const int option : candidates_) {
      int links = 0;
      for (const int rival : part_.conflicts[option]) links += marks_[rival] == stamp_ ? 1 : 0;
      ranked_.emplace_back(-links, option);
      poll_(20 + std::ssize(part_.conflicts[option]));
    }
    std::sort(ranked_.begin(), ranked_.end());
    for (std::size_t i = 0; i < ranked_.size(); ++i) candidates_[i] = ranked_[i].second;
  }

  const Part& part_;
  const Poll& poll_;
  std::vector<std::int64_t> marks_;
  std::int64_t stamp_ = 0;
  std::vector<int> candidates_;
  std::vector<std::pair<int, int>> ranked_;
};

Inequality at_most_one(std::span<const int> clique) {
  Inequality inequality{{}, -1};
  inequality.terms.reserve(clique.size());
  for (const int option : clique) inequality.terms.push_back({option, -1});
  return inequality;
}

}  // namespace

void add_clique_cover(const Part& part, std::vector<Inequality>& into, const Poll& poll) {
  if (part.conflicts.items.empty()) return;
  CliqueGrower grower(part, poll);
  std::vector<char> held(part.conflicts.items.size());
  std::vector<int> clique;
  for (int option = 0; option < part.size(); ++option) {
    for (int edge = part.conflicts.starts[option]; edge < part.conflicts.starts[option + 1];
         ++edge) {
      if (held[edge] != 0 || part.conflicts.items[edge] < option) continue;
      clique = {option, part.conflicts.items[edge]};
      grower.grow(clique);
      for (std::size_t i = 0; i < clique.size(); ++i) {
        int at = part.conflicts.starts[clique[i]];
        for (std::size_t later = i + 1; later < clique.size(); ++later) {
          while (part.conflicts.items[at] != clique[later]) ++at;
          held[at] = 1;
        }
      }
      into.push_back(at_most_one(clique));
    }
    poll(20 + std::ssize(part.conflicts[option]));
  }
}

void add_broken_cliques(const Part& part, std::span<const double> values,
                        std::vector<Inequality>& into, const Poll& poll) {
  constexpr double faint = 1e-3;
  constexpr double worth_adding = 1.03;
  if (part.conflicts.items.empty()) return;
  CliqueGrower grower(part, poll);
  std::vector<int> lighter;
  std::vector<int> candidates;
  std::vector<int> clique;
  const auto is_heavier = [&](int a, int b) {
    return values[a] > values[b] || (values[a] == values[b] && a < b);
  };
  // Each clique starts from its two heaviest options, and takes the heaviest that still fits.
  for (int option = 0; option < part.size(); ++option) {
    if (values[option] < faint || values[option] > 1 - faint) continue;
    lighter.clear();
    for (const int rival : part.conflicts[option]) {
      if (values[rival] > faint && is_heavier(option, rival)) lighter.push_back(rival);
    }
    std::sort(lighter.begin(), lighter.end(), is_heavier);
    for (auto second = lighter.begin(); lighter.end() - second > 1; ++second) {
      clique = {option, *second};
      candidates.assign(second + 1, lighter.end());
      double weight = values[option] + values[*second];
      while (true) {
        grower.keep_rivals_of(clique.back(), candidates);
        if (candidates.empty()) break;
        clique.push_back(candidates.front());
        weight += values[clique.back()];
      }
      if (weight < worth_adding) continue;
      grower.grow(clique);
      into.push_back(at_most_one(clique));
      break;
    }
  }
}

}  // namespace enprise::branch
