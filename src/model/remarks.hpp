#pragma once

#include <string>

#include "model/attacks.hpp"

// What is said to the user about a problem, beyond its answer.
namespace enprise {

/// "the enemy on a1", "the black rook on c3" or "the target on b2".
std::string describe_target(const Rules& rules, Square square);

/// The sentence for a target that no placement covers.
std::string unreachable(const Rules& rules, Square target);

/// A simple reason why an impossible problem is so, or nothing.
std::string simple_obstacle(const Rules& rules, const Poll& poll);

}  // namespace enprise
