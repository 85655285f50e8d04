#include "engines/queens/grid.hpp"

#include <algorithm>
#include <utility>

namespace enprise::queens {

Grid::Grid(const Rules& rules, const QueenMoves& moves)
    : geometry_(rules.geometry),
      turned_(geometry_.rows > geometry_.columns),
      rows_(std::min(geometry_.rows, geometry_.columns)),
      columns_(std::max(geometry_.rows, geometry_.columns)),
      conflicts_(static_cast<std::size_t>(geometry_.size()) * rows_) {
  for (int i = 0; i < geometry_.size(); ++i) {
    const Square from = geometry_.square(i);
    const Square square = turn(from);
    Word* struck = &conflicts_[index(square) * rows_];
    std::fill_n(struck, rows_, bit(square.column));
    struck[square.row] = ~Word{0};
    for (const Step leap : moves.leaps) {
      if (const auto to = geometry_.step(from, leap.down, leap.right)) {
        struck[turn(*to).row] |= bit(turn(*to).column);
      }
    }
  }
  for (const Step step : moves.slants) add_lines(step);
}

void Grid::add_lines(Step step) {
  const Slant slant(geometry_, step);
  std::vector<std::vector<Word>> lines(slant.lines(), std::vector<Word>(rows_));
  for (int row = 0; row < rows_; ++row) {
    for (int column = 0; column < columns_; ++column) {
      lines[slant.through(turn({row, column}))][row] |= bit(column);
    }
  }
  for (std::vector<Word>& line : lines) {
    int squares = 0;
    for (int row = 0; row < rows_; ++row) {
      for_each_one(line[row], [&](int column) {
        ++squares;
        unite_row({&conflicts_[index({row, column}) * rows_], line.size()}, line);
      });
    }
    if (squares >= 2) slanting_lines_.push_back(std::move(line));
  }
}

std::vector<int> Share::live_rows() const {
  std::vector<int> rows;
  for (int row = 0; row < open.size(); ++row) {
    if (open[row] != 0) rows.push_back(row);
  }
  return rows;
}

Word Share::live_columns() const {
  Word columns = 0;
  for (const Word row : open) columns |= row;
  return columns;
}

void Share::place(const Grid& grid, Square square) {
  subtract_row(open, {grid.conflicts(square), open.size()});
  placed.push_back(square);
}

void Share::narrow_group(const Grid& grid) {
  std::erase_if(group, [&](const Symmetry& map) {
    for (int row = 0; row < open.size() && !map.is_identity(); ++row) {
      for (Word bits = open[row]; bits != 0; bits &= bits - 1) {
        if (!is_open(grid.image(map, {row, std::countr_zero(bits)}))) return true;
      }
    }
    return false;
  });
}

}  // namespace enprise::queens
