#pragma once

#include <atomic>
#include <bit>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "engines/engine.hpp"

namespace enprise::lines {

/// A set of rows (the low half) and columns (the high half).
using Lines = std::uint64_t;

constexpr int longest_side = 32;
constexpr Lines row_half = 0xffffffff;

inline std::uint32_t rows_of(Lines lines) { return static_cast<std::uint32_t>(lines); }
inline std::uint32_t columns_of(Lines lines) { return static_cast<std::uint32_t>(lines >> 32); }
inline Lines lines_through(Square square) {
  return Lines{1} << square.row | Lines{1} << (longest_side + square.column);
}

template <class Visit>
void for_each_member(std::uint64_t set, Visit&& visit) {
  for (; set != 0; set &= set - 1) visit(std::countr_zero(set));
}

/// The lines decided so far.
struct Choice {
  Lines marked = 0;
  Lines blank = 0;
};

/// Follows a walk on one thread, and says where it may turn back.
class Judge {
 public:
  virtual ~Judge() = default;

  /// Whether to go on now that `line` has joined `choice`. The last call that returned true with
  /// one line fewer was for the same choice without it.
  virtual bool allows(Choice choice, int line, Run& run) = 0;
  /// Every line is decided; the choice stands for `images` that symmetries map onto each other.
  /// Returns false to end the whole walk.
  virtual bool finish(Choice choice, int images, Run& run) = 0;
};

/// Goes through the ways to mark rows and columns, from the edges inwards, once for each class
/// under the task's symmetries.
class LineWalk {
 public:
  using MakeJudge = std::function<std::unique_ptr<Judge>()>;

  /// With `may_invert`, exchanging marked and blank lines is a symmetry too.
  LineWalk(const Task& task, Run& run, bool may_invert = false);

  const std::vector<int>& order() const { return order_; }

  /// Uses all threads, unless the task is a list. Returns false if a judge ended it.
  bool walk(Run& run, const MakeJudge& make_judge) const;

  /// Lists `picks`, found under `choice`, and its counterpart under each image of that choice.
  void list_images(Choice choice, std::span<const Pick> picks, const Sink& sink) const;

 private:
  class Walker;

  /// A symmetry, as the place in the order to which it sends each place.
  struct Map {
    std::vector<std::uint8_t> place;
    bool inverts = false;
  };

  int image(const Symmetry& symmetry, int line) const;

  const Task& task_;
  std::vector<Symmetry> group_;
  std::vector<int> order_;
  std::vector<Map> maps_;
};

}  // namespace enprise::lines
