#pragma once

#include <vector>

#include "model/rules.hpp"

namespace enprise {

bool has_army(const Problem& problem);

/// The kinds of new piece, like items merged. Throws InputError if the problem is malformed.
std::vector<Kind> validated_kinds(const Problem& problem);

}  // namespace enprise
