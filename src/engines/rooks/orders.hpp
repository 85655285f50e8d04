#pragma once

#include <vector>

#include "engines/rooks/graph.hpp"

namespace enprise::rooks {

/// Orders of a graph's lines in which those passed tend to look alike to those still to come.
std::vector<std::vector<int>> promising_orders(const Graph& graph, const Poll& poll);

}  // namespace enprise::rooks
