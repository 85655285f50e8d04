#include "reduce/improver.hpp"

#include <algorithm>
#include <utility>

namespace enprise {

Improver::Improver(const Part& part, std::uint64_t seed)
    : part_(part),
      chosen_(std::max<std::size_t>(part.quota.size(), 1)),
      places_(part.size(), -1),
      in_best_(part.size()),
      is_flipped_(part.size()),
      state_(seed) {}

void Improver::work(std::int64_t nanoseconds, Value enough, const Poll& poll) {
  if (!std::exchange(started_, true)) start(poll);
  while (nanoseconds > 0 && part_.size() > 0 && !(best_cost_ && *best_cost_ <= enough)) {
    spent_ = 0;
    while (spent_ < 1000) step();
    nanoseconds -= spent_;
    poll(spent_);
  }
}

std::vector<int> Improver::best_choice() const {
  std::vector<int> choice;
  for (int option = 0; option < part_.size(); ++option) {
    if (in_best_[option] != 0) choice.push_back(option);
  }
  return choice;
}

bool Improver::is_army_complete() const {
  for (std::size_t kind = 0; kind < part_.quota.size(); ++kind) {
    if (std::ssize(chosen_[kind]) != part_.quota[kind]) return false;
  }
  return true;
}

void Improver::flip(int option) {
  std::vector<int>& chosen = chosen_[group(option)];
  if (is_chosen(option)) {
    chosen[places_[option]] = chosen.back();
    places_[chosen.back()] = places_[option];
    chosen.pop_back();
    places_[option] = -1;
    cost_ -= part_.costs[option];
  } else {
    places_[option] = static_cast<int>(chosen.size());
    chosen.push_back(option);
    cost_ += part_.costs[option];
  }
  if (std::exchange(is_flipped_[option], 1) == 0) flipped_.push_back(option);
}

void Improver::record() {
  if (best_cost_ && cost_ >= *best_cost_) return;
  best_cost_ = cost_;
  for (const int option : flipped_) {
    in_best_[option] = is_chosen(option) ? 1 : 0;
    is_flipped_[option] = 0;
  }
  flipped_.clear();
}

}  // namespace enprise
