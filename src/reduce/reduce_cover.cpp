// The classic reductions of set cover, run until none applies: a target with one coverer forces it;
// a target whose coverers include all of another's goes; so does an option that another can replace
// at no loss.
#include <algorithm>

#include "reduce/residue.hpp"

namespace enprise {
namespace {

/// The shortest of the `lists` that `items` name.
const std::vector<int>& shortest_list(const std::vector<int>& items,
                                      const std::vector<std::vector<int>>& lists) {
  return lists[*std::min_element(items.begin(), items.end(),
                                 [&](int a, int b) { return lists[a].size() < lists[b].size(); })];
}

void drop_targets_implied_by(int target, Residue& residue) {
  const std::vector<int>& coverers = residue.coverers[target];
  const std::vector<int>& others = shortest_list(coverers, residue.covers);
  residue.poll(20 + 10 * std::ssize(others));
  // Backwards, since a dropped target leaves this list.
  for (std::size_t i = others.size(); i-- > 0;) {
    const int other = others[i];
    if (other == target || residue.coverers[other].size() < coverers.size()) continue;
    if (is_within(coverers, residue.coverers[other])) residue.drop_target(other);
  }
}

bool is_replaceable(int option, const Residue& residue) {
  const std::vector<int>& covers = residue.covers[option];
  if (covers.empty()) return true;
  const std::vector<int>& others = shortest_list(covers, residue.coverers);
  residue.poll(20 + 10 * std::ssize(others));
  return std::any_of(others.begin(), others.end(), [&](int other) {
    return other != option && residue.covers[other].size() >= covers.size() &&
           residue.weights[other] <= residue.weights[option] &&
           is_within(covers, residue.covers[other]) &&
           is_within(residue.conflicts[other], residue.conflicts[option], option);
  });
}

}  // namespace

void reduce_cover(Residue& residue, bool has_army) {
  while (!residue.kernel.impossible) {
    if (const auto target = residue.targets.next()) {
      const std::vector<int>& coverers = residue.coverers[*target];
      if (coverers.empty()) {
        residue.kernel.impossible = true;
      } else if (coverers.size() == 1 && !has_army) {
        residue.take(coverers[0]);
      } else {
        drop_targets_implied_by(*target, residue);
      }
      continue;
    }
    const auto option = residue.options.next();
    if (!option || has_army) return;
    if (is_replaceable(*option, residue)) {
      residue.drop_option(*option);
    } else if (residue.weights[*option] == 0 && residue.conflicts[*option].empty()) {
      residue.take(*option);
    }
  }
}

}  // namespace enprise
