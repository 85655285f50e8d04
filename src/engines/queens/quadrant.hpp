#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engines/queens/pairs.hpp"
#include "engines/queens/seam.hpp"

namespace enprise::queens {

/// The most rows, and the most columns, of a quadrant.
constexpr int longest_quadrant = 16;

/// The ways to give each of some columns of a quadrant a piece, grouped by the rows they use.
class Fillings {
 public:
  /// Adds to `batch` the outer word of each union of one of these and one of `other` that uses
  /// every row once and has no conflict.
  void join(const Fillings& other, const Vectors& vectors, PairCounter::Batch& batch,
            Run& run) const;

 private:
  friend class Quadrant;

  Parts using_rows(std::size_t rows) const {
    return {inner_.data() + starts_[rows], outer_.data() + starts_[rows],
            starts_[rows + 1] - starts_[rows]};
  }

  Words inner_;
  Words outer_;
  std::vector<std::uint32_t> starts_;    ///< for each set of rows, and one past the last
  std::vector<std::uint32_t> row_sets_;  ///< those with a filling
};

/// Some rows and columns of a share.
class Quadrant {
 public:
  /// `inner` parts it from the quadrant beside it, and `outer` from the other half of the board.
  Quadrant(const Grid& grid, Row open, Word rows, Word columns, const Seam& inner,
           const Seam& outer);

  /// `columns` are the grid's; those outside the quadrant are ignored.
  void fill(Word columns, Fillings& fillings, Words& scratch, Run& run) const;

 private:
  /// A set of the quadrant's rows for each of its columns.
  using Squares = std::array<std::uint16_t, longest_quadrant>;
  struct Spot {
    Squares conflicts{};
    Word inner = 0;
    Word outer = 0;
  };
  struct Filler;

  int height_;
  Word columns_;
  Squares open_{};
  std::vector<Spot> spots_;  ///< by column, then row
};

}  // namespace enprise::queens
