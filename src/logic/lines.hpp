#pragma once

#include <vector>

#include "model/attacks.hpp"

namespace enprise::logic {

/// Whether pieces of this kind forbid each other along `ray`, both ways and however far apart.
bool excludes_along(const Rules& rules, const Kind& kind, const Ray& ray);

/// One of each pair of opposite rays along which some kind does.
std::vector<Ray> exclusive_rays(const Rules& rules);

/// The squares, divided into the stretches that a rider along `ray` commands.
std::vector<std::vector<Square>> stretches(const Rules& rules, const Ray& ray, const Poll& poll);

}  // namespace enprise::logic
