#pragma once

#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

#include "enprise/problem.hpp"

// Everything here throws InputError with the place and the cause.
namespace enprise {

struct ReadOptions {
  std::string source = "board";  ///< what error messages call the text
  std::string legend;            ///< as `--legend`
  std::vector<Piece> defined;    ///< the user's own pieces, which the legend may name
};

/// Reads one board, a grid or a FEN, as docs/formats.md describes.
Board read_board(std::string_view text, const ReadOptions& options = {});
/// The same from a stream, without ever holding all of its text.
Board read_board(std::istream& input, const ReadOptions& options = {});

/// Reads a `--with` list. `nQ` takes its number from `board`.
std::vector<Recruit> read_pieces(std::string_view text, const Board& board,
                                 const std::vector<Piece>& defined = {});

}  // namespace enprise
