#include "engines/queens/filled.hpp"

#include <utility>

#include "engines/queens/branch.hpp"
#include "engines/queens/seam.hpp"
#include "engines/queens/sides.hpp"

namespace enprise::queens {

bool is_filled_by(const Share& share, int pieces) {
  return std::popcount(share.live_rows()) == pieces &&
         std::popcount(share.live_columns()) == pieces;
}

double line_choices(const Share& share, int pieces) {
  return binomial(std::popcount(share.live_rows()), pieces) *
         binomial(std::popcount(share.live_columns()), pieces);
}

std::optional<Share> on_lines(const Grid& grid, const Share& share, Word rows, Word columns) {
  std::vector<Symmetry> keeping;
  for (const Symmetry& map : share.group) {
    // A diagonal of the choice touches each of its rows and columns, and so does its image.
    std::pair<Word, Word> image;
    for (Word down = rows, across = columns; down != 0; down &= down - 1, across &= across - 1) {
      const Square square = grid.image(map, {std::countr_zero(down), std::countr_zero(across)});
      image.first |= bit(square.row);
      image.second |= bit(square.column);
    }
    if (image < std::pair(rows, columns)) return std::nullopt;
    if (image == std::pair(rows, columns)) keeping.push_back(map);
  }
  const auto images = static_cast<int>(share.group.size() / keeping.size());
  Share part{part_of(share.open, rows, columns), share.placed, std::move(keeping),
             share.multiplicity * images};
  if (!is_filled_by(part, std::popcount(rows))) return std::nullopt;
  return part;
}

std::vector<Share> without_middle_row(const Grid& grid, const Share& share) {
  const int pieces = share.room();
  const bool shifts = share.group.size() > 8;
  if (!shifts && (pieces % 2 == 0 || share.group.size() < 4)) return {share};
  return branch_on_row(grid, share, static_cast<int>(share.placed.size()) + pieces);
}

}  // namespace enprise::queens
