#pragma once

#include "solve/planner.hpp"

namespace enprise {

/// The task of counting or listing what the options ask for, at `value` (unset for any size).
Task enumeration_task(const Session& session, Goal goal, std::optional<Value> value);

/// Counts the placements of a task; with `--distinct`, their classes.
Tally count_placements(Session& session, Planner& planner, const Task& task);

/// Checks each placement, and passes it to the caller. Returns how many there were, unless the
/// caller ended the list.
std::optional<Tally> list_placements(Session& session, Planner& planner, const Task& task);

}  // namespace enprise
