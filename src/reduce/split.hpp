#pragma once

#include <cstddef>
#include <vector>

#include "reduce/task.hpp"

namespace enprise {

/// Splits a task, whose own model this is, into about `wanted` units, largest first, by deciding
/// its first squares. They repeat what the task forces, but not what it forbids. A count's units
/// are disjoint; an optimisation's hold an image of every placement between them.
std::vector<Unit> split_by_squares(const Task& task, const SetModel& model, std::size_t wanted,
                                   const Poll& poll);

}  // namespace enprise
