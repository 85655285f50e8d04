#include "engines/local/mend.hpp"

#include <optional>

namespace enprise::local {
namespace {

class Mender {
 public:
  Mender(const Rules& rules, std::vector<Pick>& picks, const Poll& poll)
      : rules_(rules),
        picks_(picks),
        poll_(poll),
        placed_(rules.geometry.rows, rules.geometry.columns) {
    for (const Pick pick : picks) placed_.insert(rules.geometry.square(pick.square));
  }

  /// Whether it added a piece, which may in turn have blocked another.
  bool cover_open_targets() {
    const std::size_t before = picks_.size();
    SquareSet covered = covered_squares();
    for (int index = 0; index < rules_.geometry.size(); ++index) {
      const Square target = rules_.geometry.square(index);
      poll_(10);
      if (covered.contains(target) || !rules_.is_target(target)) continue;
      const std::optional<Pick> pick = best_coverer(target, covered);
      if (!pick) return false;
      picks_.push_back(*pick);
      placed_.insert(rules_.geometry.square(pick->square));
      for_each_covered(*pick, [&](Square square) { covered.insert(square); });
    }
    return picks_.size() > before;
  }

 private:
  SquareSet covered_squares() const {
    SquareSet covered(rules_.geometry.rows, rules_.geometry.columns);
    const Placement placement = rules_.placement(picks_);
    for (const auto* groups : {&placement, &rules_.board.pieces()}) {
      for (const PieceGroup& group : *groups) {
        if (group.colour != Colour::white) continue;
        add_attacks(rules_, rays_of(group.piece, group.colour), group.squares, &placed_, covered,
                    poll_);
        if (!rules_.problem.total) unite(covered, group.squares);
      }
    }
    return covered;
  }

  template <class Visit>
  void for_each_along(const Ray& ray, Square from, Visit visit) const {
    const auto look = [&](Square square) {
      poll_(10);
      return placed_.contains(square) ? Obstacle::piece : rules_.obstacle(square);
    };
    for_each_attack(rules_, ray, from, look, visit);
  }

  template <class Visit>
  void for_each_covered(Pick pick, Visit visit) const {
    const Square from = rules_.geometry.square(pick.square);
    if (!rules_.problem.total) visit(from);
    for (const Ray& ray : rules_.kinds[pick.kind].rays) for_each_along(ray, from, visit);
  }

  std::optional<Pick> best_coverer(Square target, const SquareSet& covered) const {
    std::optional<Pick> best;
    double best_merit = 0;
    for (int kind = 0; kind < rules_.kinds.size(); ++kind) {
      const auto consider = [&](Square from) {
        if (placed_.contains(from) || !rules_.admits(kind, from)) return;
        const Pick pick{kind, rules_.geometry.index(from)};
        bool hits = false;
        int gain = 0;
        for_each_covered(pick, [&](Square square) {
          hits = hits || square == target;
          gain += !covered.contains(square) && rules_.is_target(square) ? 1 : 0;
        });
        const double merit = gain / (static_cast<double>(rules_.weight(from)) + 0.01);
        if (!hits || merit <= best_merit) return;
        best = pick;
        best_merit = merit;
      };
      consider(target);
      for (const Ray& ray : rules_.kinds[kind].rays) {
        // A lame leap is blocked by other squares on the way back than on the way out.
        const Gait gait = ray.gait == Gait::lame ? Gait::plain : ray.gait;
        for_each_along({-ray.down, -ray.right, ray.range, gait}, target, consider);
      }
    }
    return best;
  }

  const Rules& rules_;
  std::vector<Pick>& picks_;
  const Poll& poll_;
  SquareSet placed_;
};

}  // namespace

void mend_cover(const Rules& rules, std::vector<Pick>& picks, const Poll& poll) {
  Mender mender(rules, picks, poll);
  while (mender.cover_open_targets()) {
  }
}

}  // namespace enprise::local
