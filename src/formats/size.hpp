#pragma once

#include <string_view>

#include "enprise/board.hpp"

namespace enprise {

/// The empty board of one `--size`.
Board board_of_size(std::string_view text);

}  // namespace enprise
