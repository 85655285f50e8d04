#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "model/checker.hpp"

namespace enprise {

/// Checks the placements of a long list. Where attacks are pairwise and the board is small, it
/// remembers what each piece attacks, and looks only at the picks after those that the placement
/// shares with the one before. Anything else goes to a Checker, whose answers it always gives.
class ListChecker {
 public:
  explicit ListChecker(const Rules& rules);

  /// The value of a valid placement.
  std::optional<Value> value(std::span<const Pick> picks);
  /// The picks last given to `value`, if they were valid.
  const Placement& placement() const { return placement_; }

 private:
  /// The sets that describe the board after some of the picks, each with a bit for each square.
  enum Plane { white_pieces, black_pieces, white_attacks, black_attacks, planes };

  struct Placed {
    Pick pick;
    Square square;
    Value weight;  ///< of this piece and those before it
  };

  EditRow plane(std::size_t picks, int which) {
    return {&planes_[(picks * planes + which) * words_], words_};
  }
  void add_attacks_from(const std::vector<Ray>& rays, Square from, EditRow attacked) const;
  /// Empty if the piece may not stand there.
  Row attacks_of(Pick pick);
  bool keeps_the_rules(Pick pick);
  std::optional<Value> finished_value();

  const Rules& rules_;
  const std::size_t words_;
  std::optional<Checker> fallback_;
  Placement placement_;
  std::vector<Placed> placed_;
  std::vector<std::int64_t> sizes_;
  std::array<std::array<bool, 2>, 2> forbidden_{};  // [attacker is black][victim is black]
  std::vector<Word> targets_;
  std::vector<Word> planes_;
  std::vector<std::optional<std::vector<Word>>> attacks_;  // [kind][square], once asked for
};

}  // namespace enprise
