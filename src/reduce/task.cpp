#include "reduce/task.hpp"

#include <algorithm>

namespace enprise {
namespace {

bool maps_onto_itself(const Rules& rules, const Symmetry& map, std::vector<Pick> picks) {
  std::sort(picks.begin(), picks.end());
  return std::all_of(picks.begin(), picks.end(), [&](Pick pick) {
    return std::binary_search(picks.begin(), picks.end(), map.apply(rules, pick));
  });
}

bool maps_onto_itself(const Rules& rules, const Symmetry& map, const std::vector<LineRule>& lines) {
  return std::all_of(lines.begin(), lines.end(), [&](LineRule line) {
    const Square to =
        map.apply(rules.geometry, line.is_row ? Square{line.index, 0} : Square{0, line.index});
    line.is_row = line.is_row != map.transposes;
    line.index = line.is_row ? to.row : to.column;
    return std::find(lines.begin(), lines.end(), line) != lines.end();
  });
}

}  // namespace

SetModel narrowed(const Task& task, const SetModel& whole) {
  if (task.fixed_by) return quotient(task.rules, whole, *task.fixed_by);
  std::vector<int> taken;
  std::vector<int> dropped;
  for (const Pick pick : task.restriction.forced) {
    if (const auto option = find_option(whole, pick)) taken.push_back(*option);
  }
  for (const Pick pick : task.restriction.forbidden) {
    if (const auto option = find_option(whole, pick)) dropped.push_back(*option);
  }
  SetModel rest = assume(whole, taken, dropped);
  if (taken.size() != task.restriction.forced.size()) rest.contradictory = true;
  return rest;
}

std::vector<Symmetry> symmetries(const Task& task, const Poll& poll, bool shifts) {
  if (task.fixed_by) return {Symmetry{}};
  std::vector<Symmetry> group = symmetries(task.rules, poll, shifts);
  std::erase_if(group, [&](const Symmetry& map) {
    return !maps_onto_itself(task.rules, map, task.restriction.forced) ||
           !maps_onto_itself(task.rules, map, task.restriction.forbidden) ||
           !maps_onto_itself(task.rules, map, task.restriction.lines);
  });
  return group;
}

std::vector<std::vector<int>> option_symmetries(const Task& task, const SetModel& model,
                                                std::size_t most, const Poll& poll) {
  constexpr int most_squares_shifted = 2500;
  const bool shifts = task.rules.geometry.size() <= most_squares_shifted;
  std::vector<std::vector<int>> permutations;
  for (const Symmetry& map : symmetries(task, poll, shifts)) {
    if (map.is_identity() || model.contradictory || permutations.size() == most) continue;
    std::vector<int>& images = permutations.emplace_back();
    for (const Option& option : model.options) {
      poll(50);
      images.push_back(find_option(model, map.apply(task.rules, option.picks[0])).value());
    }
  }
  return permutations;
}

}  // namespace enprise
