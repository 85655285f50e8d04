#pragma once

#include <optional>

#include "engines/queens/halves.hpp"

namespace enprise::queens {

/// Counts the placements of a few pieces by meeting at the row of the median one.
class Medians {
 public:
  /// For two pieces or more. Null if too many conflicts cross between the rows.
  static std::optional<Medians> of(const Grid& grid, const Share& share);

  double nanoseconds(int pieces, const PairCounter& pairs) const;
  mpz_class count(int pieces, std::span<Workspace> workspaces, double portion, Run& run) const;

 private:
  /// Squares of one row that each stand for `weight` of them.
  struct Columns {
    Word columns;
    int weight;
  };
  struct Cut {
    int row;
    std::vector<Word> above;
    std::vector<Word> below;
    Seam seam;
    std::vector<Columns> medians;
  };

  explicit Medians(const Grid& grid) : grid_(grid) {}
  static std::vector<Columns> medians_of(const Grid& grid, const Share& share, int row);
  double nanoseconds(const Cut& cut, Word columns, int pieces, const PairCounter& pairs) const;
  mpz_class count(const Cut& cut, Word columns, int pieces, PairCounter& pairs, Run& run) const;

  const Grid& grid_;
  std::vector<Cut> cuts_;
};

}  // namespace enprise::queens
