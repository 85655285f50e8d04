#include "model/remarks.hpp"

#include <fmt/core.h>

#include <optional>
#include <vector>

#include "model/routes.hpp"

namespace enprise {
namespace {

bool has_a_target(const Rules& rules) {
  std::vector<Word> targets(words_for(rules.geometry.columns));
  for (int row = 0; row < rules.geometry.rows; ++row) {
    rules.target_row(row, targets);
    if (first_column(targets)) return true;
  }
  return false;
}

std::optional<std::string> attack_between_given_pieces(const Rules& rules) {
  for (const PieceGroup& group : rules.board.pieces()) {
    SquareSet attacked(rules.geometry.rows, rules.geometry.columns);
    add_attacks(rules, rays_of(group.piece, group.colour), group.squares, nullptr, attacked);
    for (const Cell cell : {Cell::piece, Cell::enemy}) {
      if (const auto square = first_common(attacked, rules.board.squares(cell))) {
        return fmt::format("a given {} already attacks {}; that does not change the answer",
                           group.piece.name(), describe_target(rules, *square));
      }
    }
  }
  return std::nullopt;
}

/// Errs towards yes, since a reason is only given when it is certain.
bool might_be_covered_by_new(const Rules& rules, Square target) {
  for (int k = 0; k < rules.kinds.size(); ++k) {
    if (!rules.problem.total && rules.admits(k, target)) return true;
    for (Ray ray : rules.kinds[k].rays) {
      if (ray.gait == Gait::hop) return true;
      ray.gait = Gait::plain;
      bool found = false;
      for_each_attack(rules, ray.reversed(), target,
                      [&](Square from) { found = found || rules.admits(k, from); });
      if (found) return true;
    }
  }
  return false;
}

std::optional<Square> unreachable_target(const Rules& rules, const Poll& poll) {
  for (const PieceGroup& group : rules.board.pieces()) {
    for (const Move& move : group.piece.moves()) {
      if (move.gait == Gait::hop && group.colour == Colour::white) return std::nullopt;
    }
  }
  const SquareSet covered = covered_by_fixed(rules, poll);
  std::vector<Word> open(words_for(rules.geometry.columns));
  std::optional<Square> found;
  for (int row = 0; row < rules.geometry.rows && !found; ++row) {
    rules.target_row(row, open);
    subtract_row(open, covered.row(row));
    for_each_bit(open, [&](int column) {
      poll(50);
      if (!found && !might_be_covered_by_new(rules, {row, column})) found = Square{row, column};
    });
  }
  return found;
}

}  // namespace

std::string describe_target(const Rules& rules, Square square) {
  std::string what = rules.board.at(square) == Cell::enemy ? "enemy" : "target";
  if (const PieceGroup* group = rules.board.piece_at(square)) {
    what = (group->colour == Colour::black ? "black " : "") + group->piece.name();
  }
  return fmt::format("the {} on {}", what, name_of(square, rules.geometry.rows));
}

std::string unreachable(const Rules& rules, Square target) {
  return "nothing can attack " + describe_target(rules, target);
}

std::string simple_obstacle(const Rules& rules, const Poll& poll) {
  if (const std::int64_t free = rules.free_squares(); rules.army_size() > free) {
    if (free == 0) return "no square is free";
    return fmt::format("the army has {} pieces, but only {} free", rules.army_size(),
                       free == 1 ? "1 square is" : fmt::format("{} squares are", free));
  }
  if (rules.question != Question::cover) return {};
  const auto target = unreachable_target(rules, poll);
  return target ? unreachable(rules, *target) : std::string();
}

std::vector<std::string> notes(const Problem& problem) {
  const Rules rules(problem);
  if (rules.has_targets()) {
    if (problem.targets == Targets::all || has_a_target(rules)) return {};
    return {"the board marks no target; --targets all makes every square one"};
  }
  if (rules.question == Question::peace) return {};
  const auto attack = attack_between_given_pieces(rules);
  return attack ? std::vector{*attack} : std::vector<std::string>{};
}

}  // namespace enprise
