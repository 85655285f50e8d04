#pragma once

#include <cstddef>
#include <vector>

#include "engines/lines/line_walk.hpp"

namespace enprise::lines {

/// Splits a whole task into about `wanted` units by saying which of the outer lines are occupied.
/// Gives none on a large torus, where that would forfeit the shifts.
std::vector<Unit> split_by_lines(const Task& task, std::size_t wanted);

}  // namespace enprise::lines
