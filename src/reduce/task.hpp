#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "reduce/set_model.hpp"

namespace enprise {

enum class Goal { optimise, count, list };

/// Says whether a row or column holds any new white piece.
struct LineRule {
  bool is_row = true;
  int index = 0;
  bool occupied = false;

  bool holds(Square square) const { return (is_row ? square.row : square.column) == index; }
  bool operator==(const LineRule&) const = default;
};

/// Narrows a problem to the placements with every forced piece and no forbidden one, or to those
/// that keep the rules on lines.
struct Restriction {
  std::vector<Pick> forced;
  std::vector<Pick> forbidden;
  std::vector<LineRule> lines;  ///< never with the other two

  bool empty() const { return forced.empty() && forbidden.empty() && lines.empty(); }
  bool operator==(const Restriction&) const = default;
};

/// A share of a problem. It stands for `multiplicity` shares that symmetries map onto each other.
struct Unit {
  Restriction restriction;
  int multiplicity = 1;
  /// If not 0, the unit is the residue of the whole count modulo this, and has no restriction.
  std::uint64_t modulus = 0;
};

/// What a number carried along with a partial placement counts.
enum class Counted { kind, whites_lead, all };

/// What an engine is asked to do.
struct Task {
  Task(const Rules& rules, Goal goal) : rules(rules), goal(goal) {}

  const Rules& rules;
  Goal goal;
  /// Count or list the placements worth exactly this; none is worth more (in a minimisation,
  /// less). Unset means every valid placement, which is only asked of `pack` and `cover` with
  /// kinds.
  std::optional<Value> value;
  /// Count for each number of pieces. Only with `value` unset.
  bool by_size = false;
  /// If not 0, counts need only be right modulo this. It is below 2^63.
  std::uint64_t modulus = 0;
  Restriction restriction;
  /// Count only the placements that this leaves unchanged. Never with a restriction.
  std::optional<Symmetry> fixed_by;

  /// Neither restricted nor symmetric: the problem as the user gave it.
  bool is_whole() const { return restriction.empty() && !fixed_by; }
};

/// The model of the whole problem, narrowed by the task's restriction or symmetry.
SetModel narrowed(const Task& task, const SetModel& whole);

/// The symmetries, identity first, that map the task's placements onto each other.
/// With `fixed_by` that is only the identity.
std::vector<Symmetry> symmetries(const Task& task, const Poll& poll, bool shifts = true);

/// The same without the identity, as permutations of the options of the task's own model; at most
/// `most` of them, and then not a group.
std::vector<std::vector<int>> option_symmetries(const Task& task, const SetModel& model,
                                                std::size_t most, const Poll& poll);

}  // namespace enprise
