#pragma once

#include <vector>

#include "engines/engine.hpp"

namespace enprise {

/// Every engine, in the order in which they are asked to bid.
const std::vector<const Engine*>& engines();

}  // namespace enprise
