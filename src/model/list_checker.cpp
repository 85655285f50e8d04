#include "model/list_checker.hpp"

#include <algorithm>

#include "model/routes.hpp"

namespace enprise {
namespace {

/// Keeps the remembered attacks, a bit for each kind and pair of squares, within 13 MB.
constexpr double most_attack_bits = 1e8;

int side_of(Colour colour) { return colour == Colour::black ? 1 : 0; }

}  // namespace

ListChecker::ListChecker(const Rules& rules)
    : rules_(rules),
      words_(words_for(rules.geometry.size())),
      placement_(rules.placement()),
      sizes_(rules.kinds.size()) {
  const Geometry& geometry = rules.geometry;
  const double squares = geometry.size();
  if (static_cast<double>(rules.kinds.size()) * squares * squares > most_attack_bits ||
      !is_pairwise(rules)) {
    fallback_.emplace(rules);
    return;
  }
  attacks_.resize(rules.kinds.size() * geometry.size());
  targets_.resize(words_);
  planes_.resize(planes * words_);
  for (int i = 0; i < geometry.size(); ++i) {
    const Square square = geometry.square(i);
    if (rules.has_targets() && rules.is_target(square)) set_bit(targets_, i);
    if (rules.obstacle(square) != Obstacle::piece) continue;
    const int side = side_of(rules.colour_at(square));
    set_bit(plane(0, white_pieces + side), i);
    if (const PieceGroup* group = rules.board.piece_at(square)) {
      add_attacks_from(rays_of(group->piece, group->colour), square,
                       plane(0, white_attacks + side));
    }
  }
  for (const Colour attacker : {Colour::white, Colour::black}) {
    for (const Colour victim : {Colour::white, Colour::black}) {
      forbidden_[side_of(attacker)][side_of(victim)] = rules.forbids_attack(attacker, victim);
    }
  }
}

std::optional<Value> ListChecker::value(std::span<const Pick> picks) {
  std::size_t shared = 0;
  const std::size_t shorter = std::min(picks.size(), placed_.size());
  while (shared < shorter && placed_[shared].pick == picks[shared]) ++shared;
  for (; placed_.size() > shared; placed_.pop_back()) {
    const Placed& last = placed_.back();
    clear_bit(placement_[last.pick.kind].squares.edit_row(last.square.row), last.square.column);
    --sizes_[last.pick.kind];
  }
  for (const Pick pick : picks.subspan(shared)) {
    const Square square = rules_.geometry.square(pick.square);
    SquareSet& squares = placement_[pick.kind].squares;
    const bool fits = fallback_ ? rules_.admits(pick.kind, square) && !squares.contains(square)
                                : keeps_the_rules(pick);
    if (!fits) return std::nullopt;
    squares.insert(square);
    ++sizes_[pick.kind];
    const Value before = placed_.empty() ? 0 : placed_.back().weight;
    placed_.push_back({pick, square, before + rules_.weight(square)});
  }
  return fallback_ ? fallback_->value(placement_) : finished_value();
}

void ListChecker::add_attacks_from(const std::vector<Ray>& rays, Square from,
                                   EditRow attacked) const {
  for (const Ray& ray : rays) {
    for_each_attack(rules_, ray, from,
                    [&](Square square) { set_bit(attacked, rules_.geometry.index(square)); });
  }
}

Row ListChecker::attacks_of(Pick pick) {
  auto& attacks = attacks_[pick.kind * rules_.geometry.size() + pick.square];
  if (!attacks) {
    const Square square = rules_.geometry.square(pick.square);
    attacks.emplace(rules_.admits(pick.kind, square) ? words_ : 0);
    if (!attacks->empty()) add_attacks_from(rules_.kinds[pick.kind].rays, square, *attacks);
  }
  return *attacks;
}

/// Also fills the planes that follow from it.
bool ListChecker::keeps_the_rules(Pick pick) {
  const Row attacks = attacks_of(pick);
  if (attacks.empty()) return false;
  const std::size_t before = placed_.size();
  planes_.resize(std::max(planes_.size(), (before + 2) * planes * words_));
  const int own = side_of(rules_.kinds[pick.kind].colour);
  for (int side = 0; side < 2; ++side) {
    const Row pieces = plane(before, white_pieces + side);
    const Row attacked = plane(before, white_attacks + side);
    const EditRow next_pieces = plane(before + 1, white_pieces + side);
    const EditRow next_attacked = plane(before + 1, white_attacks + side);
    Word victims = 0;
    for (std::size_t w = 0; w < words_; ++w) {
      victims |= attacks[w] & pieces[w];
      next_pieces[w] = pieces[w];
      next_attacked[w] = attacked[w] | (side == own ? attacks[w] : 0);
    }
    if (test_bit(pieces, pick.square) || (forbidden_[own][side] && victims != 0) ||
        (forbidden_[side][own] && test_bit(attacked, pick.square))) {
      return false;
    }
  }
  set_bit(plane(before + 1, white_pieces + own), pick.square);
  return true;
}

std::optional<Value> ListChecker::finished_value() {
  for (std::size_t k = 0; rules_.has_army && k < sizes_.size(); ++k) {
    if (sizes_[k] != rules_.kinds[k].quota) return std::nullopt;
  }
  if (rules_.question == Question::peace) {
    return sizes_[0] == sizes_[1] ? std::optional(sizes_[0]) : std::nullopt;
  }
  const Row pieces = plane(placed_.size(), white_pieces);
  const Row attacked = plane(placed_.size(), white_attacks);
  Value covered = 0;
  for (std::size_t w = 0; rules_.has_targets() && w < words_; ++w) {
    const Word bits = targets_[w] & (attacked[w] | (rules_.problem.total ? 0 : pieces[w]));
    if (rules_.question == Question::cover) {
      if (bits != targets_[w]) return std::nullopt;
    } else if (rules_.weighted()) {
      for_each_bit({&bits, 1}, [&](int bit) { covered += rules_.problem.weights[w * 64 + bit]; });
    } else {
      covered += std::popcount(bits);
    }
  }
  if (rules_.question == Question::best) return covered;
  return placed_.empty() ? 0 : placed_.back().weight;
}

}  // namespace enprise
