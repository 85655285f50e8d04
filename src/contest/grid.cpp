#include "contest/grid.hpp"

#include <algorithm>

namespace enprise::contest {

char symbol_at(const Board& board, Square square) {
  const Cell cell = board.at(square);
  if (cell == Cell::piece) return board.piece_at(square)->piece.symbol().front();
  return cell == Cell::enemy ? enemy : empty;
}

Grid::Grid(const Board& board) : Grid(board.rows()) {
  for (const Cell cell : {Cell::enemy, Cell::piece}) {
    board.squares(cell).for_each([&](Square at) { (*this)[at] = symbol_at(board, at); });
  }
}

std::vector<Square> Grid::find(char symbol) const {
  std::vector<Square> found;
  for (int i = 0; i < cells_.size(); ++i) {
    if (cells_[i] == symbol) found.push_back({i / size_, i % size_});
  }
  return found;
}

Square Grid::any_square(Random& random) const {
  const int row = random.between(0, size_ - 1);
  return {row, random.between(0, size_ - 1)};
}

void Grid::draw(const std::vector<std::string_view>& rows, std::string_view edges, Random& random) {
  const auto touches = [&](char edge) { return edges.find(edge) != std::string_view::npos; };
  const int lowest = size_ - static_cast<int>(rows.size());
  const int rightmost = size_ - static_cast<int>(rows.front().size());
  const int top = random.between(touches('b') ? lowest : 0, lowest);
  const int left = random.between(touches('r') ? rightmost : 0, touches('l') ? 0 : rightmost);
  for (int row = 0; row < rows.size(); ++row) {
    std::copy(rows[row].begin(), rows[row].end(), &(*this)[{top + row, left}]);
  }
}

void Grid::scatter_enemies(Random& random, int percent) {
  for (char& cell : cells_) {
    if (cell == empty && random.percent(percent)) cell = enemy;
  }
}

std::string Grid::text(char empty_as, char enemy_as) const {
  std::string lines;
  lines.reserve(cells_.size() + size_);
  for (int row = 0; row < size_; ++row) {
    for (int column = 0; column < size_; ++column) {
      const char cell = (*this)[{row, column}];
      lines += cell == empty ? empty_as : cell == enemy ? enemy_as : cell;
    }
    lines += '\n';
  }
  return lines;
}

std::vector<Square> leaps_from(Square from, const Piece& piece, int rows, int columns) {
  std::vector<Square> reached;
  for (const Move& move : piece.moves()) {
    const Square to{from.row - move.up, from.column + move.right};
    if (to.row >= 0 && to.row < rows && to.column >= 0 && to.column < columns) {
      reached.push_back(to);
    }
  }
  std::sort(reached.begin(), reached.end());
  return reached;
}

}  // namespace enprise::contest
