#pragma once

#include <optional>
#include <vector>

#include "engines/queens/grid.hpp"

// Ways to cut a share into parts whose live rows and columns must all be filled.
namespace enprise::queens {

bool is_filled_by(const Share& share, int pieces);

/// In how many ways the rows and columns that hold the pieces can be chosen.
double line_choices(const Share& share, int pieces);

/// The part with pieces on exactly these rows and columns, standing for its images as well. Null if
/// one of them stands for it, or if it has no placement.
std::optional<Share> on_lines(const Grid& grid, const Share& share, Word rows, Word columns);

/// Symmetries that keep a middle row in place, or shift the rows, cannot serve between two halves.
/// Fixing that row's piece puts them to use. The share must be filled.
std::vector<Share> without_middle_row(const Grid& grid, const Share& share);

}  // namespace enprise::queens
