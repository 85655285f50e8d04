#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace enprise::lines {

/// Squares as edges between falling and rising diagonals. A matching is a set of squares no two of
/// which share a diagonal, so it takes as many diagonals to cover them.
class DiagonalMatching {
 public:
  void add(int falling, int rising) {
    edges_[falling] |= bit(rising);
    used_falling_ |= bit(falling);
    used_rising_ |= bit(rising);
    if (((matched_falling_ >> falling | matched_rising_ >> rising) & 1) == 0) join(falling, rising);
  }

  int size() const { return std::popcount(matched_falling_); }
  /// What the size cannot exceed, however it grows.
  int ceiling() const {
    return std::min(std::popcount(used_falling_), std::popcount(used_rising_));
  }
  std::uint64_t matched_falling() const { return matched_falling_; }
  int rising_mate(int falling) const { return rising_mate_[falling]; }

  /// Grows the matching until it is maximum or larger than `enough`.
  void grow(int enough) {
    while (size() <= enough && augment()) {
    }
  }

 private:
  static std::uint64_t bit(int index) { return std::uint64_t{1} << index; }

  void join(int falling, int rising) {
    rising_mate_[falling] = static_cast<std::uint8_t>(rising);
    falling_mate_[rising] = static_cast<std::uint8_t>(falling);
    matched_falling_ |= bit(falling);
    matched_rising_ |= bit(rising);
  }

  bool augment() {
    std::array<std::uint8_t, 64> reached_from;
    std::uint64_t unseen = ~std::uint64_t{0};
    for (std::uint64_t queue = used_falling_ & ~matched_falling_; queue != 0;) {
      int falling = std::countr_zero(queue);
      queue &= queue - 1;
      std::uint64_t found = edges_[falling] & unseen;
      if (const std::uint64_t ends = found & ~matched_rising_; ends != 0) {
        int rising = std::countr_zero(ends);
        while ((matched_falling_ >> falling & 1) != 0) {
          const int former = rising_mate_[falling];
          join(falling, rising);
          rising = former;
          falling = reached_from[former];
        }
        join(falling, rising);
        return true;
      }
      unseen &= ~found;
      for (; found != 0; found &= found - 1) {
        reached_from[std::countr_zero(found)] = static_cast<std::uint8_t>(falling);
        queue |= bit(falling_mate_[std::countr_zero(found)]);
      }
    }
    return false;
  }

  std::array<std::uint64_t, 64> edges_{};
  std::array<std::uint8_t, 64> rising_mate_{};
  std::array<std::uint8_t, 64> falling_mate_{};
  std::uint64_t used_falling_ = 0;
  std::uint64_t used_rising_ = 0;
  std::uint64_t matched_falling_ = 0;
  std::uint64_t matched_rising_ = 0;
};

}  // namespace enprise::lines
