#pragma once

#include "engines/run.hpp"

// Each offers a placement if it finds one, and proves a bound.
namespace enprise::greedy {

void cover(const Rules& rules, Run& run);
void pack(const Rules& rules, Run& run);

}  // namespace enprise::greedy
