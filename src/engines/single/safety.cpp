#include <vector>

#include "engines/single/scorer.hpp"

namespace enprise::single {
namespace {

/// Lame leaps and hops are not their own reverse, so they are followed from every free square.
void add_walked_attackers(const Setting& setting, const Ray& ray, const SquareSet& victims,
                          SquareSet& unsafe) {
  const Rules& rules = setting.rules;
  std::vector<Word> free(words_for(rules.geometry.columns));
  const auto look = [&](Square square) {
    setting.run.tick(5);
    return rules.obstacle(square);
  };
  for (int row = 0; row < rules.geometry.rows; ++row) {
    rules.free_row(row, free);
    subtract_row(free, unsafe.row(row));
    for_each_bit(free, [&](int column) {
      for_each_attack(rules, ray, {row, column}, look, [&](Square square) {
        if (victims.contains(square)) unsafe.insert({row, column});
      });
    });
  }
}

}  // namespace

SquareSet unsafe_squares(const Setting& setting) {
  const Rules& rules = setting.rules;
  const Poll poll = setting.run.poll();
  SquareSet unsafe(rules.geometry.rows, rules.geometry.columns);
  const auto keep_from = [&](const SquareSet& victims) {
    std::vector<Ray> reversed;
    for (const Ray& ray : setting.rays) {
      if (ray.gait == Gait::plain) {
        reversed.push_back(ray.reversed());
      } else if (!victims.empty()) {
        add_walked_attackers(setting, ray, victims, unsafe);
      }
    }
    add_attacks(rules, reversed, victims, nullptr, unsafe, poll);
  };
  if (rules.forbids_attack(Colour::white, Colour::black)) {
    keep_from(rules.board.squares(Cell::enemy));
  }
  for (const PieceGroup& group : rules.board.pieces()) {
    if (!rules.forbids_attack(Colour::white, group.colour)) continue;
    add_attacks(rules, rays_of(group.piece, group.colour), group.squares, nullptr, unsafe, poll);
    keep_from(group.squares);
  }
  return unsafe;
}

}  // namespace enprise::single
