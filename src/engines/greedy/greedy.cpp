// One sweep of the board for a placement, and one for a bound, in a few bits a square. It goes
// first on a large board, so that a run that is stopped, or that no prover can take, still has both
// to show; where they meet, as for kings on an empty board, that is the proof. It takes pairwise
// `pack` and `cover` with kinds.
#include <algorithm>

#include "engines/engine.hpp"
#include "engines/greedy/sweeps.hpp"
#include "model/routes.hpp"

namespace enprise {
namespace {

/// About how many attacks there are from all the squares together.
double count_of_attacks(const Rules& rules) {
  const Geometry& geometry = rules.geometry;
  const int side = std::min(geometry.rows, geometry.columns);
  double attacks = 1;
  for (const Kind& kind : rules.kinds) {
    for (const Ray& ray : kind.rays)
      attacks += ray.is_line() ? side / 2 : std::min(side, ray.range);
  }
  return attacks * geometry.size();
}

class Greedy final : public Engine {
 public:
  std::string_view name() const override { return "greedy"; }

  std::optional<Bid> bid(const Task& task, Run& /*run*/) const override {
    constexpr double many_attacks = 1e6;
    const Rules& rules = task.rules;
    const bool suits = !rules.has_army && rules.question != Question::peace;
    if (task.goal != Goal::optimise || !suits || !is_pairwise(rules)) return std::nullopt;
    return Bid{count_of_attacks(rules) < many_attacks ? Bid::fallback : Bid::ideal,
               "a sweep of the board gives a first placement and a bound", true};
  }

  void optimise(const Task& task, Run& run) const override {
    const Rules& rules = task.rules;
    const Lease planes = run.reserve(rules.geometry.size() / 8 * (6 + 2 * rules.kinds.size()));
    rules.has_targets() ? greedy::cover(rules, run) : greedy::pack(rules, run);
  }
};

}  // namespace

const Engine& greedy_engine() { return instance<Greedy>(); }

}  // namespace enprise
