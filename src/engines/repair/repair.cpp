// Finds placements of queen-like pieces by local search on lines, so that the board is never
// expanded into sets. It keeps a valid placement and puts a piece on a vacant row or column,
// evicting the pieces in its way, after the min-conflicts method of Minton and others (1990). Rows
// and columns grow heavier while they stay vacant, until they are worth evicting two pieces for. On
// a roomy board the whole search takes time linear in the side. It proves only that no more pieces
// fit than there are lines for.
#include <algorithm>
#include <limits>
#include <numeric>

#include "engines/engine.hpp"
#include "engines/repair/mender.hpp"

namespace enprise::repair {
namespace {

/// Whether the search is all but certain to succeed at once. It then runs alone, so that no other
/// engine expands the board, but for a limited number of steps.
bool is_roomy(const Task& task, const QueenMoves& moves) {
  const Rules& rules = task.rules;
  const Geometry& geometry = rules.geometry;
  const std::int64_t side = std::min(geometry.rows, geometry.columns);
  if (side <= 10 || moves.slants.size() > 2) return false;
  if (geometry.wrap != Wrap::none) {
    return std::gcd(side, 6) == 1 && side * side == rules.free_squares() && task.is_whole();
  }
  return rules.free_squares() * side >= geometry.size() * std::min<std::int64_t>(side, 16);
}

class Repair final : public Engine {
 public:
  std::string_view name() const override { return "repair"; }
  bool takes_narrowed_tasks() const override { return true; }

  std::optional<Bid> bid(const Task& task, Run& /*run*/) const override {
    if (task.goal != Goal::optimise) return std::nullopt;
    const std::optional<QueenMoves> moves = queen_moves(task.rules);
    if (!moves) return std::nullopt;
    return Bid{is_roomy(task, *moves) ? Bid::ideal : Bid::good,
               "the piece rides rows and columns, so conflicts can be repaired a line at a time",
               true};
  }

  void optimise(const Task& task, Run& run) const override {
    const Rules& rules = task.rules;
    const Geometry& geometry = rules.geometry;
    const QueenMoves moves = queen_moves(rules).value();
    const Lease lease = run.reserve(Lodging::bytes_for(geometry, moves) +
                                    words_for(geometry.columns) * geometry.rows * 3 * sizeof(Word));
    const std::optional<SquareSet> open = open_squares(task, run.poll());
    const std::int64_t most = open ? most_queens(task, moves, *open) : -1;
    const std::vector<Pick>& forced = task.restriction.forced;
    const std::int64_t size = rules.has_army ? rules.army_size() : most;
    if (!open || size > most || size < std::ssize(forced)) {
      return run.prove(std::numeric_limits<Value>::min());
    }
    run.prove(most);

    Mender mender(geometry, moves, *open, static_cast<int>(size - std::ssize(forced)), run);
    if (geometry.wrap != Wrap::none) mender.start_regularly();
    mender.start_greedily();
    const std::int64_t side = std::min(geometry.rows, geometry.columns);
    const std::int64_t last_step =
        is_roomy(task, moves) ? 20'000 + side * side : std::numeric_limits<std::int64_t>::max();
    // A check costs about as much as `side * side / 4096` steps, so offers are spaced out.
    std::int64_t next_offer = 100 + side * side / 4096;
    const auto offer = [&] {
      std::vector<Pick> picks = mender.lodging().picks();
      picks.insert(picks.end(), forced.begin(), forced.end());
      run.offer(picks);
      run.tick(0);
    };
    for (std::int64_t step = 0; !mender.is_done() && step < last_step; ++step) {
      const Value reached = mender.lodging().size() + std::ssize(forced);
      if (!rules.has_army && step >= next_offer && reached >= run.goal()) {
        offer();
        next_offer = step + side * side / 4096;
      }
      mender.step();
    }
    if (mender.is_done()) offer();
  }
};

}  // namespace
}  // namespace enprise::repair

namespace enprise {

const Engine& repair_engine() { return instance<repair::Repair>(); }

}  // namespace enprise
