#pragma once

#include "solve/planner.hpp"
#include "stored/ledger.hpp"

namespace enprise {

/// The task of counting or listing what the options ask for, at `value` (unset for any size).
Task enumeration_task(const Session& session, Goal goal, std::optional<Value> value);

/// What units must be counted modulo, for their sum to be divided and then reduced; 0 for exactly.
std::uint64_t unit_modulus(std::uint64_t modulus, std::uint64_t divisor);

/// Fills in the result's counts from the sum of all units.
void report_count(PartialCount sum, const Options& options, Result& result);

/// Checks each placement, and passes it to the caller. Returns how many there were, unless the
/// caller ended the list.
std::optional<Tally> list_placements(Session& session, Planner& planner, const Task& task);

}  // namespace enprise
