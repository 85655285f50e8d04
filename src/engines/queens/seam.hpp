#pragma once

#include <optional>
#include <vector>

#include "engines/queens/grid.hpp"

namespace enprise::queens {

/// A word for each square on either side of a seam, such that two squares on opposite sides
/// conflict exactly when their words share a bit. The bits shared most often are the highest.
struct Seam {
  std::vector<Word> marks;  ///< by `Grid::index`
  int bits = 0;
};

/// The sides are disjoint sets of squares, a word a row. Conflicts along a row are left out, and so
/// are those along a column unless `with_columns`. Null if a word has too few bits.
std::optional<Seam> seam_between(const Grid& grid, Row near, Row far, bool with_columns);

/// The squares of `open` in these rows and columns.
std::vector<Word> part_of(Row open, Word rows, Word columns);

}  // namespace enprise::queens
