#pragma once

#include <functional>
#include <optional>

#include "engines/engine.hpp"
#include "engines/search/node.hpp"

namespace enprise::search {

/// Receives each node that is a valid placement and reaches the goal; returns false to end the
/// walk.
using Found = std::function<bool(const Node&, Run&)>;

/// Walks the tree below `root`, on all threads if `in_parallel`. Where nodes carry no value, as in
/// peace, `ignores_value` makes every valid placement a find.
void walk(const Tables& tables, const Node& root, Run& run, bool in_parallel, bool ignores_value,
          const Found& found);

}  // namespace enprise::search
