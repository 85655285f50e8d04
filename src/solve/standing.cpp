#include "solve/standing.hpp"

#include <utility>
#include <vector>

#include "enprise/error.hpp"
#include "model/checker.hpp"

namespace enprise {
namespace {

/// The bound that needs no thought.
Value trivial_bound(const Rules& rules) {
  if (rules.is_feasibility()) return rules.army_size();
  if (!rules.maximises()) return 0;
  if (rules.question == Question::peace) return rules.free_squares() / 2;
  std::vector<Word> squares(words_for(rules.geometry.columns));
  Value sum = 0;
  for (int row = 0; row < rules.geometry.rows; ++row) {
    if (rules.question == Question::best) {
      rules.target_row(row, squares);
    } else {
      rules.free_row(row, squares);
    }
    sum += rules.row_weight(row, squares);
  }
  return sum;
}

}  // namespace

Value lenient_goal(const Rules& rules) {
  constexpr Value far = Value{1} << 62;
  return rules.maximises() ? -far : far;
}

Standing::Standing(Session& session)
    : goal(lenient_goal(session.rules)),
      session_(session),
      rules_(session.rules),
      bound_(trivial_bound(rules_)) {
  show();
}

Standing::Standing(Session& session, Standing& whole, std::optional<Value> least_goal)
    : goal(whole.goal.load()),
      session_(session),
      rules_(session.rules),
      whole_(&whole),
      bound_(whole.bound()) {
  if (least_goal && rules_.reaches(*least_goal, goal)) goal = *least_goal;
}

bool Standing::offer(Placement placement, const Poll& poll) {
  const Verdict verdict = Checker(rules_, poll).judge(placement);
  if (!verdict.valid) throw InternalError("an answer failed its own check: " + verdict.reason);
  return keep(std::move(placement), verdict.value);
}

bool Standing::keep(Placement placement, Value value) {
  if (whole_ != nullptr) whole_->keep(placement, value);
  const std::lock_guard lock(mutex_);
  if (!rules_.reaches(value, goal)) return false;
  if (!rules_.reaches(bound_, value)) {
    throw InternalError("a placement beats what was taken for a proven bound");
  }
  placement_ = std::move(placement);
  value_ = value;
  goal = value + (rules_.maximises() ? 1 : -1);
  show();
  return true;
}

void Standing::prove(Value bound) {
  const std::lock_guard lock(mutex_);
  if (rules_.reaches(worst(), bound)) bound = worst();
  if (rules_.reaches(bound_, bound)) bound_ = bound;
  show();
}

void Standing::catch_up() {
  const std::lock_guard lock(mutex_);
  if (const Value newest = whole_->goal; rules_.reaches(newest, goal)) goal = newest;
}

void Standing::close() { prove(lenient_goal(rules_) + (rules_.maximises() ? -1 : 1)); }

/// The best value that is of no more interest.
Value Standing::worst() const { return goal + (rules_.maximises() ? -1 : 1); }

bool Standing::is_closed() const {
  const std::lock_guard lock(mutex_);
  return !rules_.reaches(bound_, goal);
}

std::optional<Value> Standing::value() const {
  const std::lock_guard lock(mutex_);
  return value_;
}

Value Standing::bound() const {
  const std::lock_guard lock(mutex_);
  return bound_;
}

std::optional<std::vector<Pick>> Standing::picks() const {
  const std::lock_guard lock(mutex_);
  return placement_ ? std::optional(rules_.picks(*placement_)) : std::nullopt;
}

std::optional<Placement> Standing::placement() const {
  const std::lock_guard lock(mutex_);
  return placement_;
}

std::optional<Placement> Standing::take_placement() {
  const std::lock_guard lock(mutex_);
  return std::exchange(placement_, std::nullopt);
}

void Standing::show() {
  if (whole_ != nullptr) return;
  const bool hopeless = !value_ && !rules_.reaches(bound_, goal);
  session_.show_value(value_, hopeless ? std::nullopt : std::optional(bound_));
}

}  // namespace enprise
