#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engines/queens/pairs.hpp"
#include "engines/queens/seam.hpp"

namespace enprise::queens {

/// The most rows, and the most columns, of a quadrant.
constexpr int longest_quadrant = 64 - rows_start;

/// The ways to give each of some columns of a quadrant a piece, grouped by the rows they use.
class Fillings {
 public:
  /// Adds to `batch` the outer word of each union of one of these and one of `other` that uses
  /// every row once and has no conflict.
  void join(const Fillings& other, const Vectors& vectors, PairCounter::Batch& batch,
            Run& run) const;

 private:
  friend class Quadrant;

  Words inner_;
  Words outer_;
  std::vector<std::uint32_t> starts_;
  std::size_t most_alike_ = 0;  ///< the most fillings that use one set of rows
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
  /// An inner word and an outer one.
  using Marks [[gnu::vector_size(16)]] = Word;
  struct Spot {
    Squares conflicts{};
    Marks marks{};
  };
  struct Filler;

  int height_;
  Word columns_;
  Squares open_{};
  std::vector<Spot> spots_;  ///< by column, then row; one spare row each
};

}  // namespace enprise::queens
