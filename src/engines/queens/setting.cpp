#include "engines/queens/setting.hpp"

#include <algorithm>

namespace enprise::queens {

std::optional<QueenMoves> moves_taken(const Rules& rules) {
  if (std::max(rules.geometry.rows, rules.geometry.columns) > widest) return std::nullopt;
  return queen_moves(rules);
}

Setting::Setting(const Task& task, const Poll& poll)
    : moves(queen_moves(task.rules).value()), grid(task.rules, moves) {
  const Rules& rules = task.rules;
  const std::optional<SquareSet> open = open_squares(task, poll);
  if (!open) return;
  const Value limit = most_queens(task, moves, *open);
  const std::optional<Value> size = rules.has_army ? rules.army_size() : task.value;
  possible = size.value_or(0) <= limit;
  if (!possible) return;
  wanted = {static_cast<int>(size.value_or(0)), static_cast<int>(size.value_or(limit)),
            task.fixed_by};
  whole.open.resize(grid.rows());
  open->for_each(
      [&](Square square) { whole.open[grid.turn(square).row] |= bit(grid.turn(square).column); });
  for (const Pick pick : task.restriction.forced) {
    whole.placed.push_back(grid.turn(rules.geometry.square(pick.square)));
  }
  whole.group = task.fixed_by ? std::vector<Symmetry>(1) : symmetries(rules, poll);
  whole.narrow_group(grid);
}

Unit Setting::unit_of(const Share& share) const {
  Unit unit{{}, share.multiplicity};
  Share implied = whole;
  for (const Square square : share.placed) {
    implied.place(grid, square);
    unit.restriction.forced.push_back(grid.pick(square));
  }
  for (int row = 0; row < grid.rows(); ++row) {
    for_each_member(implied.open[row] & ~share.open[row], [&](int column) {
      unit.restriction.forbidden.push_back(grid.pick({row, column}));
    });
  }
  return unit;
}

}  // namespace enprise::queens
