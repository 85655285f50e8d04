#include "engines/branch/ledger.hpp"

#include <algorithm>

#include "model/checker.hpp"

namespace enprise::branch {

Ledger::Ledger(const Rules& rules, const SetModel& model, const Kernel& kernel)
    : rules_(rules), model_(model), kernel_(kernel) {
  for (const Part& part : kernel.parts) {
    Value least = 0;
    Value most = 0;
    for (const Value cost : part.costs) (cost < 0 ? least : most) += cost;
    for (const Value prize : part.prizes) least -= prize;
    accounts_.emplace_back(most, least);
    total_bound_ += least;
  }
}

Value Ledger::goal(int part, const Run& run) const {
  return std::min<Value>(accounts_[part].goal, kernel_.cost_of(run.goal()) - bound_of_others(part));
}

void Ledger::record(int part, Value cost, std::vector<int> choice, Run& run) {
  {
    const std::lock_guard lock(mutex_);
    Account& account = accounts_[part];
    if (cost > account.goal) return;
    account.choice = std::move(choice);
    account.goal = cost - 1;
  }
  // An offer costs the whole board, so one of many parts waits for the end of the round.
  constexpr int few_parts = 8;
  if (part + few_parts >= accounts_.size()) publish(run);
}

void Ledger::raise(int part, Value bound, Run& run) {
  bound = std::min(bound, goal(part, run) + 1);
  if (bound <= this->bound(part)) return;
  const Value rise = bound - accounts_[part].bound.exchange(bound);
  run.prove(kernel_.value_of(total_bound_ += rise));
}

std::optional<int> Ledger::last_open_part(const Run& run) const {
  std::optional<int> open;
  for (int part = 0; part < accounts_.size(); ++part) {
    if (accounts_[part].bound > accounts_[part].goal) continue;
    if (open) return std::nullopt;
    open = part;
  }
  return model_.exact && !is_closed(run) ? open : std::nullopt;
}

void Ledger::take_up_bound(int part, Value unit, Run& run) {
  if (last_open_part(run) != part) return;
  const Value cost = kernel_.cost_of(run.bound()) - bound_of_others(part);
  raise(part, cost + (unit - cost % unit) % unit, run);
}

void Ledger::publish(Run& run) {
  run.prove(kernel_.value_of(total_bound_));
  std::vector<int> chosen;
  {
    const std::lock_guard lock(mutex_);
    Value cost = 0;
    for (const Account& account : accounts_) {
      if (!account.choice) return;
      cost += account.goal + 1;
    }
    if (cost > kernel_.cost_of(run.goal())) return;
    for (std::size_t p = 0; p < accounts_.size(); ++p) {
      for (const int option : *accounts_[p].choice) {
        chosen.push_back(kernel_.parts[p].options[option]);
      }
    }
  }
  const std::vector<Pick> picks = kernel_.picks(model_, chosen);
  if (model_.exact || Checker(rules_, run.poll()).value(picks)) run.offer(picks);
}

bool Ledger::is_closed(const Run& run) const {
  const auto has_no_choice = [](const Account& each) {
    return !each.choice && each.bound > each.goal;
  };
  return total_bound_ > kernel_.cost_of(run.goal()) ||
         std::any_of(accounts_.begin(), accounts_.end(), has_no_choice);
}

}  // namespace enprise::branch
