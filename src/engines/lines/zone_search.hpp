#pragma once

#include <functional>
#include <span>
#include <vector>

#include "engines/lines/standoff.hpp"

namespace enprise::lines {

/// What one walk looks for: open squares with no clash, enough for each side.
struct Truce {
  /// How many squares each side needs; that may rise during the walk.
  std::function<Sides<int>(const Run&)> needs;
  /// Takes the squares left to each side. A placement on them belongs here, and to no other call,
  /// if it has a white piece in each of `claimed`; the choice stands for `images`.
  std::function<void(const Sides<Squares>&, std::span<const Squares> claimed, Choice, int images,
                     Run&)>
      found;
  /// The most rows, and the most columns, that white can occupy.
  int most_lines = longest_side;
};

/// A judge for which the marked zones are white's, and which then shares out the other zones.
std::unique_ptr<Judge> zone_judge(const Standoff& standoff, const Truce& truce);
std::size_t zone_judge_bytes(const Standoff& standoff);

}  // namespace enprise::lines
