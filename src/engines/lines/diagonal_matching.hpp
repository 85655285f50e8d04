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
  std::uint64_t matched_rising() const { return matched_rising_; }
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

  /// The search keeps only the order of its visits, so that its one loop is easy to predict.
  bool augment() {
    std::array<std::uint8_t, 64> visited;
    int visits = 0;
    std::uint64_t seen = 0;
    for (std::uint64_t roots = used_falling_ & ~matched_falling_; roots != 0; roots &= roots - 1) {
      seen |= edges_[visited[visits++] = std::countr_zero(roots)];
    }
    for (std::uint64_t done = 0; (seen & ~matched_rising_) == 0;) {
      const std::uint64_t waiting = seen & ~done;
      if (waiting == 0) return false;
      done |= waiting & -waiting;
      seen |= edges_[visited[visits++] = falling_mate_[std::countr_zero(waiting)]];
    }
    for (int rising = std::countr_zero(seen & ~matched_rising_);;) {
      int first = 0;
      while ((edges_[visited[first]] >> rising & 1) == 0) ++first;
      const int falling = visited[first];
      const bool is_root = (matched_falling_ >> falling & 1) == 0;
      const int former = rising_mate_[falling];
      join(falling, rising);
      if (is_root) return true;
      rising = former;
    }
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
