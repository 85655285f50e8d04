#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "reduce/kernel.hpp"

namespace enprise {

/// A local search for cheap choices in one part. It is repeatable, and can be resumed.
class Improver {
 public:
  virtual ~Improver() = default;

  /// Searches for about this long, or until the cost is down to `enough`. The first call always
  /// gets as far as a greedy choice.
  void work(std::int64_t nanoseconds, Value enough, const Poll& poll);
  /// The least cost so far, and the options that reach it.
  std::optional<Value> best_cost() const { return best_cost_; }
  std::vector<int> best_choice() const;

 protected:
  Improver(const Part& part, std::uint64_t seed);

  virtual void start(const Poll& poll) = 0;
  /// Makes a few moves, adding their time to `spent_`.
  virtual void step() = 0;

  bool is_chosen(int option) const { return places_[option] >= 0; }
  /// The chosen options of the same kind as `option`; without an army, all of them.
  const std::vector<int>& fellows(int option) const { return chosen_[group(option)]; }
  int group(int option) const { return part_.quota.empty() ? 0 : part_.kinds[option]; }
  bool has_room_for(int option) const {
    return part_.quota.empty() || std::ssize(fellows(option)) < part_.quota[group(option)];
  }
  bool is_army_complete() const;
  void flip(int option);
  /// Keeps the present choice, which is valid, if it is the best so far.
  void record();

  /// SplitMix64.
  std::uint64_t random() {
    std::uint64_t z = state_ += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }
  int random_below(std::size_t limit) { return static_cast<int>((random() >> 32) * limit >> 32); }

  const Part& part_;
  std::vector<std::vector<int>> chosen_;  ///< by group
  Value cost_ = 0;
  std::int64_t spent_ = 0;

 private:
  std::vector<int> places_;  ///< in `chosen_`, or -1
  std::optional<Value> best_cost_;
  std::vector<char> in_best_;
  /// The options flipped since the best choice, so that recording does not cost the whole part.
  std::vector<int> flipped_;
  std::vector<char> is_flipped_;
  std::uint64_t state_;
  bool started_ = false;
};

std::unique_ptr<Improver> cover_improver(const Part& part, std::uint64_t seed);
std::unique_ptr<Improver> packing_improver(const Part& part, std::uint64_t seed);

/// Whichever of the two suits the part.
inline std::unique_ptr<Improver> improver_for(const Part& part, std::uint64_t seed) {
  return part.targets() > 0 ? cover_improver(part, seed) : packing_improver(part, seed);
}

}  // namespace enprise
