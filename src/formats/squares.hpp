#pragma once

#include <optional>
#include <string_view>

#include "formats/legend.hpp"

namespace enprise {

/// The column that `a`, `Z` or `ab` names; past the widest board, some column past it.
std::optional<int> column_of_file(std::string_view file);

/// Adds the items of a `--put` list. Returns whether any of them is a target.
bool put_items(std::string_view list, const Legend& legend, Board& board);

}  // namespace enprise
