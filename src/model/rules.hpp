#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "enprise/problem.hpp"
#include "model/geometry.hpp"
#include "model/planes.hpp"

namespace enprise {

/// A kind of new piece. `peace` has two: the white one, then the black one.
struct Kind {
  Piece piece;
  Colour colour;
  Shade shade;
  std::int64_t quota;  ///< how many an army holds; 0 where the question has no army
  std::vector<Ray> rays;
};

/// One new piece: an index into `Rules::kinds`, and a square's index.
struct Pick {
  int kind = 0;
  int square = 0;

  bool operator==(const Pick&) const = default;
  std::strong_ordering operator<=>(const Pick&) const = default;
};

enum class Obstacle { none, piece, wall };

/// A validated problem in the terms that engines ask about. It refers to the problem, and builds
/// nothing the size of the board.
class Rules {
 public:
  /// The cells on which no new piece may stand.
  static constexpr std::array barred_cells{Cell::barred_target, Cell::enemy, Cell::hole, Cell::wall,
                                           Cell::piece};

  /// Throws InputError if the problem is malformed.
  explicit Rules(const Problem& problem);

  const Problem& problem;
  const Board& board;
  const Question question;
  const Geometry geometry;
  /// Exactly each kind's quota is placed.
  const bool has_army;
  /// No two kinds can put the same piece on the same square.
  const std::vector<Kind> kinds;

  bool weighted() const { return !problem.weights.empty(); }
  bool maximises() const { return question != Question::cover && !problem.fewest; }
  bool has_targets() const { return question == Question::cover || question == Question::best; }
  /// Every valid placement has the same value, so any one of them is optimal.
  bool is_feasibility() const { return has_army && question != Question::best && !weighted(); }
  std::int64_t army_size() const;
  /// Whether `a` is `b` or better.
  bool reaches(Value a, Value b) const { return maximises() ? a >= b : a <= b; }
  /// Whether the rules forbid an attack between a new piece and another piece of these colours.
  bool forbids_attack(Colour a, Colour b) const;

  Value weight(Square square) const {
    return weighted() ? problem.weights[geometry.index(square)] : 1;
  }
  /// What stands in the way before any new piece is placed.
  Obstacle obstacle(Square square) const {
    if (walls_.contains(square)) return Obstacle::wall;
    return enemies_.contains(square) || pieces_.contains(square) ? Obstacle::piece : Obstacle::none;
  }
  /// The colour of the fixed piece or enemy on `square`.
  Colour colour_at(Square square) const;
  /// Whether any new piece may stand here.
  bool is_free(Square square) const;
  bool admits(int kind, Square square) const;
  bool is_target(Square square) const;

  /// The last three, a row at a time; `out` has `words_for(columns)` words.
  void free_row(int row, EditRow out) const;
  void admitted_row(int kind, int row, EditRow out) const;
  void target_row(int row, EditRow out) const;
  /// Clears the squares of `row` that are not of `shade`.
  void keep_shade(Shade shade, int row, EditRow bits) const;
  std::int64_t free_squares() const;
  /// The weight of the squares of `row` in `bits`.
  Value row_weight(int row, Row bits) const;

  /// One group for each kind, in their order.
  Placement placement(std::span<const Pick> picks = {}) const;
  /// The inverse, in sorted order, for a valid placement grouped in any way.
  std::vector<Pick> picks(const Placement& placement) const;

 private:
  void full_row(EditRow out) const;

  const SquareSet& walls_;
  const SquareSet& enemies_;
  const SquareSet& pieces_;
};

}  // namespace enprise
