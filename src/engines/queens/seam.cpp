#include "engines/queens/seam.hpp"

#include <algorithm>
#include <utility>

#include "model/cpu.hpp"

namespace enprise::queens {
namespace {

/// Squares of which each on one side conflicts with each on the other. It becomes one bit.
struct Bond {
  int conflicts;
  std::vector<Word> squares;
};

class Bonds {
 public:
  Bonds(const Grid& grid, Row near, Row far) : grid_(grid), near_(near), far_(far) {}

  void add(Row squares) {
    int near = 0;
    int far = 0;
    with_best_cpu([&] {
      for (int row = 0; row < grid_.rows(); ++row) {
        near += std::popcount(squares[row] & near_[row]);
        far += std::popcount(squares[row] & far_[row]);
      }
    });
    if (near * far != 0) bonds_.push_back({near * far, {squares.begin(), squares.end()}});
  }

  /// A square and all that a leap joins it to make a bond. The busiest squares get theirs first.
  void add_leaps() {
    std::vector<std::pair<int, Square>> centres;
    for_each_square([&](Square square) {
      const std::vector<Square>& leaps = grid_.leaps(square);
      const auto across = std::count_if(leaps.begin(), leaps.end(),
                                        [&](Square to) { return are_opposite(square, to); });
      if (across != 0) centres.emplace_back(-across, square);
    });
    std::sort(centres.begin(), centres.end());
    std::vector<Word> done(grid_.rows());
    for (const auto& [busy, centre] : centres) {
      std::vector<Word> star(grid_.rows());
      for (const Square to : grid_.leaps(centre)) {
        if (are_opposite(centre, to)) star[to.row] |= bit(to.column) & ~done[to.row];
      }
      star[centre.row] |= bit(centre.column);
      done[centre.row] |= bit(centre.column);
      add(star);
    }
  }

  std::optional<Seam> seam() {
    if (bonds_.size() > 64) return std::nullopt;
    std::stable_sort(bonds_.begin(), bonds_.end(),
                     [](const Bond& a, const Bond& b) { return a.conflicts < b.conflicts; });
    Seam seam{std::vector<Word>(grid_.size())};
    for (const Bond& bond : bonds_) {
      for (int row = 0; row < grid_.rows(); ++row) {
        for_each_one(bond.squares[row], [&](int column) {
          seam.marks[grid_.index({row, column})] |= bit(seam.bits);
        });
      }
      ++seam.bits;
    }
    return seam;
  }

 private:
  static bool holds(Row side, Square square) {
    return (side[square.row] & bit(square.column)) != 0;
  }

  bool are_opposite(Square a, Square b) const { return holds(holds(near_, a) ? far_ : near_, b); }

  template <class Visit>
  void for_each_square(Visit visit) const {
    for (int row = 0; row < grid_.rows(); ++row) {
      for_each_one(near_[row] | far_[row], [&](int column) { visit(Square{row, column}); });
    }
  }

  const Grid& grid_;
  Row near_;
  Row far_;
  std::vector<Bond> bonds_;
};

}  // namespace

std::optional<Seam> seam_between(const Grid& grid, Row near, Row far, bool with_columns) {
  Bonds bonds(grid, near, far);
  for (const std::vector<Word>& line : grid.slanting_lines()) bonds.add(line);
  for (int column = 0; with_columns && column < grid.columns(); ++column) {
    bonds.add(std::vector<Word>(grid.rows(), bit(column)));
  }
  bonds.add_leaps();
  return bonds.seam();
}

std::vector<Word> part_of(Row open, Word rows, Word columns) {
  std::vector<Word> part(open.size());
  for (int row = 0; row < open.size(); ++row) {
    if ((rows & bit(row)) != 0) part[row] = open[row] & columns;
  }
  return part;
}

}  // namespace enprise::queens
