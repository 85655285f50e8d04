#pragma once

#include <atomic>
#include <deque>
#include <mutex>
#include <optional>
#include <vector>

#include "engines/run.hpp"
#include "reduce/kernel.hpp"

namespace enprise::branch {

/// The best choice and the bound of each part, which add up to what the race is told.
/// Any thread may call it, but only one at a time may raise the bound of a given part.
class Ledger {
 public:
  Ledger(const Rules& rules, const SetModel& model, const Kernel& kernel);

  /// The highest cost of the part that is still of interest.
  Value goal(int part, const Run& run) const;
  Value bound(int part) const { return accounts_[part].bound; }
  Value bound_of_others(int part) const { return total_bound_ - bound(part); }
  bool is_settled(int part, const Run& run) const { return bound(part) > goal(part, run); }

  void record(int part, Value cost, std::vector<int> choice, Run& run);
  /// No choice of the part costs less than both `bound` and its goal + 1.
  void raise(int part, Value bound, Run& run);
  /// Between rounds: takes over the race's bound, which may be from a checkpoint, if no other part
  /// can account for it. The part's costs are multiples of `unit`.
  void take_up_bound(int part, Value unit, Run& run);
  /// Between rounds: the one part that is not settled, if it has come to that.
  std::optional<int> last_open_part(const Run& run) const;
  /// Offers the best choices together, if that would be news and they are valid.
  void publish(Run& run);
  /// Whether the bounds leave no placement that reaches the goal. Only between rounds.
  bool is_closed(const Run& run) const;

 private:
  struct Account {
    Account(Value goal, Value bound) : goal(goal), bound(bound) {}

    std::atomic<Value> goal;
    std::atomic<Value> bound;
    std::optional<std::vector<int>> choice;
  };

  const Rules& rules_;
  const SetModel& model_;
  const Kernel& kernel_;
  std::deque<Account> accounts_;
  std::atomic<Value> total_bound_ = 0;
  std::mutex mutex_;
};

}  // namespace enprise::branch
