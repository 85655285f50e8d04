#pragma once

#include <optional>

#include "solve/planner.hpp"
#include "stored/ledger.hpp"

namespace enprise {

/// The units of a whole task that fall to `share`. With none, the task is not split, except for the
/// symmetric counts of `--distinct`.
Stage plan_stage(Session& session, Planner& planner, const Task& task, std::optional<Shard> share);

}  // namespace enprise
