#pragma once

#include <bit>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace enprise {

/// A square as a grid file lists it: row 0 is the top, column 0 the left.
struct Square {
  int row = 0;
  int column = 0;

  bool operator==(const Square&) const = default;
  std::strong_ordering operator<=>(const Square&) const = default;
};

/// The algebraic name on a board of `rows` rows: a1 is the bottom left; files run a..z, aa, ...
std::string name_of(Square square, int rows);

/// A set of squares, one bit each. Rows that were never written take no memory.
/// Every square and row passed in must lie on the board.
class SquareSet {
 public:
  SquareSet() = default;
  SquareSet(int rows, int columns);

  int rows() const { return static_cast<int>(row_start_.size()); }
  int columns() const { return columns_; }

  bool contains(Square square) const {
    return ((words_[row_start_[square.row] + (square.column >> 6)] >> (square.column & 63)) & 1) !=
           0;
  }
  void insert(Square square) {
    edit_row(square.row)[square.column >> 6] |= std::uint64_t{1} << (square.column & 63);
  }
  void erase(Square square);
  void clear();

  bool empty() const;
  std::int64_t size() const;

  /// Calls `visit(Square)` for each member, in reading order.
  template <class Visit>
  void for_each(Visit&& visit) const {
    for (int r = 0; r < rows(); ++r) {
      if (!has_row(r)) continue;
      for (std::size_t w = 0; w < row_words_; ++w) {
        for (std::uint64_t bits = words_[row_start_[r] + w]; bits != 0; bits &= bits - 1) {
          visit(Square{r, static_cast<int>(w * 64) + std::countr_zero(bits)});
        }
      }
    }
  }
  std::vector<Square> squares() const;

  /// False only for a row that is certainly empty.
  bool has_row(int row) const { return row_start_[row] != 0; }
  /// Column c is bit c % 64 of word c / 64. Valid until the set next changes.
  std::span<const std::uint64_t> row(int row) const {
    return {words_.data() + row_start_[row], row_words_};
  }
  /// The same for writing. Bits past the last column must stay zero.
  std::span<std::uint64_t> edit_row(int row) {
    if (!has_row(row)) allocate_row(row);
    return {words_.data() + row_start_[row], row_words_};
  }
  /// Adds or drops rows at the bottom.
  void resize(int rows);

  bool operator==(const SquareSet& other) const;

 private:
  void allocate_row(int row);

  int columns_ = 0;
  std::size_t row_words_ = 0;
  std::vector<std::uint32_t> row_start_;  // 0 is a row of zeros that all unwritten rows share
  std::vector<std::uint64_t> words_;
};

}  // namespace enprise
