#pragma once

#include <vector>

#include "engines/queens/walk.hpp"

namespace enprise::queens {

/// About `wanted` parts of a share, the same on any machine. Where the pieces fill the board or
/// nearly so, counting them one by one costs little more than counting the whole.
std::vector<Share> split_for_counting(const Grid& grid, const Share& share, const Wanted& sizes,
                                      std::size_t wanted, int shards);

}  // namespace enprise::queens
