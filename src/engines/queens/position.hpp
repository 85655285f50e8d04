#pragma once

#include <algorithm>
#include <array>
#include <utility>

#include "engines/queens/grid.hpp"

namespace enprise::queens {

struct OpenRow {
  Word squares;
  int row;
};

/// The rows that still have an open square, in no order.
class Position {
 public:
  Position() = default;
  explicit Position(Row open) {
    for (int row = 0; row < open.size(); ++row) {
      if (open[row] != 0) rows_[live_++] = {open[row], row};
      columns_ |= open[row];
    }
  }

  int live() const { return live_; }
  int columns() const { return std::popcount(columns_); }
  /// At most this many more pieces fit.
  int room() const { return std::min(live_, columns()); }

  std::span<const OpenRow> rows() const { return {rows_.data(), static_cast<std::size_t>(live_)}; }

  int squares() const {
    int sum = 0;
    for (int i = 0; i < live_; ++i) sum += std::popcount(rows_[i].squares);
    return sum;
  }

  bool is_open(Square square) const {
    return std::any_of(rows_.begin(), rows_.begin() + live_, [&](OpenRow open) {
      return open.row == square.row && (open.squares & bit(square.column)) != 0;
    });
  }

  /// Removes the row with the fewest open squares.
  OpenRow take_tightest() {
    int best = widest * widest * 2;
    for (int i = 0; i < live_; ++i) {
      best = std::min(best, std::popcount(rows_[i].squares) * widest + i);
    }
    return std::exchange(rows_[best % widest], rows_[--live_]);
  }

  /// A column with fewer open squares than any row, or -1. Only the first few are counted.
  int tighter_column() const {
    std::array<Word, 4> more_than{};
    int fewest = more_than.size();
    for (const OpenRow open : rows()) {
      for (std::size_t n = more_than.size(); --n > 0;) {
        more_than[n] |= more_than[n - 1] & open.squares;
      }
      more_than[0] |= open.squares;
      fewest = std::min(fewest, std::popcount(open.squares));
    }
    for (int n = 1; n < fewest; ++n) {
      if (more_than[n] != columns_) return std::countr_zero(columns_ & ~more_than[n]);
    }
    return -1;
  }

  /// Becomes `from`, which may be itself, without the squares in `struck`.
  void follow(const Position& from, const Word* struck) {
    int live = 0;
    Word columns = 0;
    for (int i = 0, end = from.live_; i < end; ++i) {
      const int row = from.rows_[i].row;
      const Word squares = from.rows_[i].squares & ~struck[row];
      rows_[live] = {squares, row};
      live += squares != 0 ? 1 : 0;
      columns |= squares;
    }
    live_ = live;
    columns_ = columns;
  }

 private:
  std::array<OpenRow, widest> rows_;
  int live_ = 0;
  Word columns_ = 0;
};

}  // namespace enprise::queens
