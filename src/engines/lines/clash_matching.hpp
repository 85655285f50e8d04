#pragma once

#include <array>
#include <cstdint>

#include "engines/lines/standoff.hpp"

namespace enprise::lines {

/// Pairs of a white and a black square that clash, no square in two. Each pair costs one side a
/// square, and by König's theorem the most pairs are exactly the least that the two sides lose.
template <int Words>
class ClashMatching {
 public:
  using Set = Bits<Words>;

  void clear() { clashes_ = {}; }
  void add(const Sides<Set>& zone) {
    zone.white.for_each([&](int square) { clashes_[square] |= zone.black; });
  }

  /// Whether the sides must lose more of their open squares than they can spare together.
  bool rules_out(const Sides<Set>& open, Sides<int> needs, Run& run) {
    const Sides<int> spare{open.white.count() - needs.white, open.black.count() - needs.black};
    if (spare.white < 0 || spare.black < 0) return true;
    run.tick(5 * Words * (needs.white + spare.white));
    return exceeds(open, spare.white + spare.black);
  }

 private:
  bool exceeds(const Sides<Set>& open, int most) {
    unmatched_ = open.black;
    Set left{};
    int pairs = 0;
    open.white.for_each([&](int square) {
      if (take_unmatched(square)) {
        ++pairs;
      } else {
        left.insert(square);
      }
    });
    unseen_ = open.black;
    while (pairs <= most && pairs + left.count() > most) {
      const int square = left.first();
      left -= Set::single(square);
      if (!augment(square)) continue;
      ++pairs;
      unseen_ = open.black;
    }
    return pairs > most;
  }

  bool take_unmatched(int white) {
    const Set free = clashes_[white] & unmatched_;
    if (!free.any()) return false;
    mate_[free.first()] = static_cast<std::uint8_t>(white);
    unmatched_ -= Set::single(free.first());
    return true;
  }

  bool augment(int white) {
    if (take_unmatched(white)) return true;
    Set next = clashes_[white] & unseen_;
    unseen_ -= next;
    while (next.any()) {
      const int black = next.first();
      next -= Set::single(black);
      if (!augment(mate_[black])) continue;
      mate_[black] = static_cast<std::uint8_t>(white);
      return true;
    }
    return false;
  }

  std::array<Set, Set::capacity> clashes_{};
  std::array<std::uint8_t, Set::capacity> mate_{};  // of a black square
  Set unmatched_{};
  Set unseen_{};
};

}  // namespace enprise::lines
