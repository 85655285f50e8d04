#pragma once

#include <functional>
#include <limits>
#include <memory>
#include <span>

#include "engines/lines/cover_grid.hpp"

namespace enprise::lines {

/// How much of the search is done. By default it is all of it.
struct Effort {
  /// The most pairs of neighbouring lines that are both marked or both blank.
  int twins = 2 * longest_side;
  /// The most nodes spent on placing pieces, for each choice of lines.
  std::int64_t nodes = std::numeric_limits<std::int64_t>::max();
};

/// What one walk looks for: placements of so many pieces that leave few targets uncovered.
struct CoverHunt {
  int pieces = 0;
  /// The most targets that may be missed; it may fall during the walk, below 0 to end it.
  std::function<int(const Run&)> misses;
  /// Takes the options of a placement, whose rows and columns are the marked ones of a choice that
  /// stands for `images`.
  std::function<void(std::span<const int> options, Choice, int images, Run&)> found;
  Effort effort;
};

/// A judge for which the marked lines are those that hold a piece.
std::unique_ptr<Judge> cover_judge(const CoverGrid& grid, const LineWalk& walk,
                                   const CoverHunt& hunt);

}  // namespace enprise::lines
