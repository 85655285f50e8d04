#include "model/rules.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "model/validate.hpp"

namespace enprise {
namespace {

constexpr std::array target_cells{Cell::target, Cell::barred_target, Cell::enemy};

}  // namespace

std::string name_of(Question question) {
  constexpr std::array names{"cover", "best", "place", "pack", "peace"};
  return names.at(static_cast<std::size_t>(question));
}

Rules::Rules(const Problem& problem)
    : problem(problem),
      board(problem.board),
      question(problem.question),
      geometry{board.rows(), board.columns(), problem.wrap},
      has_army(enprise::has_army(problem)),
      kinds(validated_kinds(problem)),
      walls_(board.squares(Cell::wall)),
      enemies_(board.squares(Cell::enemy)),
      pieces_(board.squares(Cell::piece)) {}

std::int64_t Rules::army_size() const {
  std::int64_t size = 0;
  for (const Kind& kind : kinds) size += kind.quota;
  return size;
}

bool Rules::forbids_attack(Colour a, Colour b) const {
  if (has_targets()) return problem.independent && a == Colour::white && b == Colour::white;
  return question != Question::peace || a != b;
}

Colour Rules::colour_at(Square square) const {
  const PieceGroup* group = board.piece_at(square);
  return group != nullptr ? group->colour : Colour::black;
}

bool Rules::is_free(Square square) const {
  const Cell cell = board.at(square);
  return cell == Cell::empty || cell == Cell::target;
}

bool Rules::admits(int kind, Square square) const {
  const Shade shade = kinds[kind].shade;
  return (shade == Shade::any || geometry.is_dark(square) == (shade == Shade::dark)) &&
         is_free(square);
}

bool Rules::is_target(Square square) const {
  const Cell cell = board.at(square);
  if (cell == Cell::hole || cell == Cell::wall) return false;
  if (problem.targets == Targets::all) return true;
  return cell == Cell::piece ? colour_at(square) == Colour::black : cell != Cell::empty;
}

void Rules::full_row(EditRow out) const {
  std::fill(out.begin(), out.end(), ~Word{0});
  trim(out, geometry.columns);
}

void Rules::free_row(int row, EditRow out) const {
  full_row(out);
  for (const Cell cell : barred_cells) {
    const SquareSet& barred = board.squares(cell);
    if (barred.has_row(row)) subtract_row(out, barred.row(row));
  }
}

void Rules::keep_shade(Shade shade, int row, EditRow bits) const {
  if (shade == Shade::any) return;
  constexpr Word even_columns = 0x5555555555555555;
  const bool even = geometry.is_dark({row, 0}) == (shade == Shade::dark);
  for (Word& word : bits) word &= even ? even_columns : ~even_columns;
}

void Rules::admitted_row(int kind, int row, EditRow out) const {
  free_row(row, out);
  keep_shade(kinds[kind].shade, row, out);
}

void Rules::target_row(int row, EditRow out) const {
  if (problem.targets == Targets::all) {
    full_row(out);
    subtract_row(out, walls_.row(row));
    subtract_row(out, board.squares(Cell::hole).row(row));
    return;
  }
  std::fill(out.begin(), out.end(), 0);
  const auto add = [&](const SquareSet& targets) {
    if (targets.has_row(row)) unite_row(out, targets.row(row));
  };
  for (const Cell cell : target_cells) add(board.squares(cell));
  for (const PieceGroup& group : board.pieces()) {
    if (group.colour == Colour::black) add(group.squares);
  }
}

std::int64_t Rules::free_squares() const {
  std::int64_t free = geometry.size();
  for (const Cell cell : barred_cells) free -= board.squares(cell).size();
  return free;
}

Value Rules::row_weight(int row, Row bits) const {
  if (!weighted()) return count_row(bits);
  Value sum = 0;
  for_each_bit(bits, [&](int column) { sum += weight({row, column}); });
  return sum;
}

Placement Rules::placement(std::span<const Pick> picks) const {
  Placement groups;
  for (const Kind& kind : kinds) {
    groups.push_back({kind.piece, kind.colour, SquareSet(geometry.rows, geometry.columns)});
  }
  for (const Pick pick : picks) groups[pick.kind].squares.insert(geometry.square(pick.square));
  return groups;
}

std::vector<Pick> Rules::picks(const Placement& placement) const {
  std::vector<Pick> picks;
  for (int k = 0; k < kinds.size(); ++k) {
    for (const PieceGroup& group : placement) {
      if (group.colour != kinds[k].colour || group.piece != kinds[k].piece) continue;
      group.squares.for_each([&](Square square) {
        if (admits(k, square)) picks.push_back({k, geometry.index(square)});
      });
    }
  }
  std::sort(picks.begin(), picks.end());
  return picks;
}

}  // namespace enprise
