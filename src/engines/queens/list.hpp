#pragma once

#include "engines/queens/walk.hpp"

namespace enprise::queens {

/// Lists a share's placements, searching for few of those that its symmetries map onto each other.
void list_share(const Grid& grid, const Share& share, const Wanted& wanted, Run& run,
                const Sink& sink);

}  // namespace enprise::queens
