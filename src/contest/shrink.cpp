// Shrinking proposes simpler boards and keeps each that is still valid and still fails. The
// problem's validator decides what is valid, so nothing here knows one problem from another.
#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "contest/description.hpp"
#include "enprise/error.hpp"

namespace enprise::contest {
namespace {

using Indices = std::vector<int>;

Indices consecutive(int first, int count) {
  Indices lines(count);
  std::iota(lines.begin(), lines.end(), first);
  return lines;
}

/// The `count` rows or columns nearest to anything on the board, in order. Dropping the others
/// keeps what stands close together, and what stands by an edge, as it is.
Indices busiest(const std::vector<bool>& occupied, int count) {
  const int size = static_cast<int>(occupied.size());
  std::vector<int> distance(size, size);
  for (int i = 0; i < size; ++i) {
    if (occupied[i]) distance[i] = 0;
    if (i > 0) distance[i] = std::min(distance[i], distance[i - 1] + 1);
  }
  for (int i = size - 2; i >= 0; --i) distance[i] = std::min(distance[i], distance[i + 1] + 1);
  Indices lines = consecutive(0, size);
  std::sort(lines.begin(), lines.end(),
            [&](int a, int b) { return std::pair(distance[a], a) < std::pair(distance[b], b); });
  lines.resize(count);
  std::sort(lines.begin(), lines.end());
  return lines;
}

std::vector<Square> pieces_of(const Grid& grid) {
  std::vector<Square> pieces;
  for (int row = 0; row < grid.size(); ++row) {
    for (int column = 0; column < grid.size(); ++column) {
      const char cell = grid[{row, column}];
      if (cell != empty && cell != enemy) pieces.push_back({row, column});
    }
  }
  return pieces;
}

/// The crossings of `rows` and `columns`. A piece that is cut off moves to the nearest square left.
Grid cropped(const Grid& grid, const Indices& rows, const Indices& columns) {
  Grid part(static_cast<int>(rows.size()));
  for (int row = 0; row < part.size(); ++row) {
    for (int column = 0; column < part.size(); ++column) {
      part[{row, column}] = grid[{rows[row], columns[column]}];
    }
  }
  const auto index = [](const Indices& lines, int line) {
    return static_cast<int>(std::lower_bound(lines.begin(), lines.end() - 1, line) - lines.begin());
  };
  for (const Square piece : pieces_of(grid)) {
    part[{index(rows, piece.row), index(columns, piece.column)}] = grid[piece];
  }
  return part;
}

class Shrinker {
 public:
  Shrinker(const Task& task, const Description& description, Grid failing,
           const std::function<bool(const std::string&)>& fails,
           const std::function<bool()>& give_up)
      : task_(task),
        description_(description),
        best_(std::move(failing)),
        fails_(fails),
        give_up_(give_up) {}

  /// Makes `grid` the best so far if it is valid and fails.
  bool accept(const Grid& grid) {
    if (stopped()) return false;
    const std::string text = description_.write(grid);
    try {
      task_.validate(text);
    } catch (const InputError&) {
      return false;
    }
    if (!fails_(text)) return false;
    best_ = grid;
    return true;
  }

  /// Each step lowers the size, or else the enemies, or else the pieces out of the corners.
  std::string run() {
    while (crop() || drop_enemies() || move_piece_aside() || restart_from_edge_case()) {
    }
    return description_.write(best_);
  }

 private:
  bool stopped() const { return give_up_ && give_up_(); }

  bool crop() {
    const int size = best_.size();
    std::vector<bool> rows(size);
    std::vector<bool> columns(size);
    for (const auto& squares : {best_.find(enemy), pieces_of(best_)}) {
      for (const Square square : squares) rows[square.row] = columns[square.column] = true;
    }
    for (int cut = size - description_.min_size; cut > 0 && !stopped(); cut /= 2) {
      const int kept = size - cut;
      if (accept(cropped(best_, busiest(rows, kept), busiest(columns, kept)))) return true;
      for (const Square corner : {Square{0, 0}, {0, cut}, {cut, 0}, {cut, cut}}) {
        const Indices kept_rows = consecutive(corner.row, kept);
        if (accept(cropped(best_, kept_rows, consecutive(corner.column, kept)))) return true;
      }
    }
    return false;
  }

  /// Tries to do without all of the enemies, then each half, each quarter and so on.
  bool drop_enemies() {
    std::vector<Square> enemies = best_.find(enemy);
    const std::size_t before = enemies.size();
    for (std::size_t run = before; run > 0; run = run == 1 ? 0 : (run + 1) / 2) {
      for (auto first = enemies.begin(); first != enemies.end() && !stopped();) {
        const auto last = first + std::min<std::ptrdiff_t>(run, enemies.end() - first);
        Grid fewer = best_;
        std::for_each(first, last, [&](Square square) { fewer[square] = empty; });
        first = accept(fewer) ? enemies.erase(first, last) : last;
      }
    }
    return enemies.size() < before;
  }

  /// A piece that can go to a corner plainly has no part in the fault.
  bool move_piece_aside() {
    const int last = best_.size() - 1;
    const std::array<Square, 4> corners = {{{last, 0}, {last, last}, {0, 0}, {0, last}}};
    for (const Square piece : pieces_of(best_)) {
      if (std::find(corners.begin(), corners.end(), piece) != corners.end()) continue;
      for (const Square corner : corners) {
        Grid moved = best_;
        std::swap(moved[piece], moved[corner]);
        if (best_[corner] == empty && accept(moved)) return true;
      }
    }
    return false;
  }

  /// Removals can stall on a board whose every enemy matters although a simpler one fails too.
  bool restart_from_edge_case() {
    constexpr int seeds = 6;
    const std::size_t enemies = best_.find(enemy).size();
    for (const Generator& generator : description_.generators) {
      for (int seed = 0; seed < seeds && !generator.largest; ++seed) {
        Random random(seed);
        const Grid grid = generator.make(random, description_.min_size);
        if (grid.find(enemy).size() < enemies && accept(grid)) return true;
      }
    }
    return false;
  }

  const Task& task_;
  const Description& description_;
  Grid best_;
  const std::function<bool(const std::string&)>& fails_;
  const std::function<bool()>& give_up_;
};

}  // namespace

std::string Task::shrink(const std::string& input,
                         const std::function<bool(const std::string&)>& fails,
                         const std::function<bool()>& give_up) const {
  const Instance instance = read(input);
  if (instance.problem.board.rows() != instance.problem.board.columns()) return input;
  const Grid grid(instance.problem.board);
  Shrinker shrinker(*this, *description_, grid, fails, give_up);
  // A program may fail only on how the input was saved.
  if (description_->write(grid) != input && !shrinker.accept(grid)) return input;
  return shrinker.run();
}

}  // namespace enprise::contest
