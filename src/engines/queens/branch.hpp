#pragma once

#include <cstddef>
#include <vector>

#include "engines/queens/grid.hpp"

namespace enprise::queens {

/// Divides a share by what stands on one row (the middle one, if it is symmetric), keeping one of
/// each set of parts that symmetries map onto each other, and only the parts with room for `least`
/// pieces in all.
std::vector<Share> branch_on_row(const Grid& grid, const Share& share, int least);

/// The same on row after row, until there are `wanted` parts or no row is left.
std::vector<Share> branch_on_rows(const Grid& grid, const Share& share, int least,
                                  std::size_t wanted, const Poll& poll);

}  // namespace enprise::queens
