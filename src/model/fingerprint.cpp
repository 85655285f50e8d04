#include <algorithm>
#include <tuple>
#include <vector>

#include "model/digest.hpp"
#include "model/rules.hpp"

namespace enprise {
namespace {

void add_squares(Digest& digest, const SquareSet& squares) {
  for (int row = 0; row < squares.rows(); ++row) {
    if (!squares.has_row(row) || !first_column(squares.row(row))) continue;
    digest.add(row);
    for (const Word word : squares.row(row)) digest.add(word);
  }
  digest.add(-1);
}

void add_piece(Digest& digest, const Piece& piece, Colour colour) {
  digest.add_text(piece.name());
  digest.add(colour);
  digest.add(piece.moves().size());
  for (const Move& move : piece.moves()) {
    for (const int field : {move.up, move.right, move.range}) digest.add(field);
    digest.add(move.gait);
  }
}

/// The order in which pieces were listed does not change the problem.
template <class Item, class Key>
std::vector<const Item*> sorted_by(const std::vector<Item>& items, Key key) {
  std::vector<const Item*> sorted;
  sorted.reserve(items.size());
  for (const Item& item : items) sorted.push_back(&item);
  std::sort(sorted.begin(), sorted.end(), [&](auto a, auto b) { return key(*a) < key(*b); });
  return sorted;
}

}  // namespace

std::string fingerprint(const Problem& problem) {
  const Rules rules(problem);
  Digest digest;
  digest.add(problem.question);
  digest.add(rules.geometry.rows);
  digest.add(rules.geometry.columns);
  digest.add(problem.wrap);
  for (const bool rule : {rules.has_targets() && problem.targets == Targets::all, problem.xray,
                          problem.total, problem.independent, problem.fewest, rules.has_army}) {
    digest.add(rule);
  }
  for (const Cell cell : {Cell::target, Cell::barred_target, Cell::enemy, Cell::hole, Cell::wall}) {
    add_squares(digest, problem.board.squares(cell));
  }
  digest.add(problem.board.pieces().size());
  for (const PieceGroup* group : sorted_by(problem.board.pieces(), [](const PieceGroup& g) {
         return std::tie(g.piece.name(), g.colour, g.piece.moves());
       })) {
    add_piece(digest, group->piece, group->colour);
    add_squares(digest, group->squares);
  }
  digest.add(rules.kinds.size());
  for (const Kind* kind : sorted_by(rules.kinds, [](const Kind& k) {
         return std::tie(k.piece.name(), k.colour, k.shade);
       })) {
    add_piece(digest, kind->piece, kind->colour);
    digest.add(kind->shade);
    digest.add(kind->quota);
  }
  for (const Value weight : problem.weights) digest.add(weight);
  return digest.hex();
}

}  // namespace enprise
