#pragma once

#include "engines/frontier/plan.hpp"

namespace enprise::frontier {

/// How many of the picks are of this kind.
std::int64_t pieces_of(std::span<const Pick> picks, int kind);

/// Lays out the counters that the task needs, given the steps and their options, and limits each
/// branch to the states from which they can still end right. Returns the bits that they take;
/// null if that is more than a word.
std::optional<int> add_counters(const Task& task, const SetModel& model, Plan& plan);

}  // namespace enprise::frontier
