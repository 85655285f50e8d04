#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace enprise::contest {

/// SplitMix64, since the standard distributions and std::shuffle differ between platforms.
/// So does the order in which arguments and operands are evaluated: draw once a statement.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  /// From `low` to `high`, both included.
  int between(int low, int high) { return low + static_cast<int>(next() % (high - low + 1)); }
  bool percent(int chance) { return between(0, 99) < chance; }

  template <class Item>
  Item pick(const std::vector<Item>& items) {
    return items[next() % items.size()];
  }

  template <class Item>
  void shuffle(std::vector<Item>& items) {
    for (std::size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[next() % i]);
  }

 private:
  std::uint64_t state_;
};

}  // namespace enprise::contest
