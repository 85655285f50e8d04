// Clause learning (CaDiCaL) on the clauses that `export --to cnf` writes, with symmetries broken.
// The clauses state blocking and screens exactly, so it takes any problem of up to some thousands
// of squares, and asks for a better placement until there is none. It learns from each dead end,
// which pays where an army barely fits and where attacks depend on the other new pieces. It is weak
// at counting arguments, and at worst exponential. One solver runs on one core.
#include <algorithm>
#include <utility>

#include "engines/engine.hpp"
#include "engines/sat/solver.hpp"
#include "logic/cnf.hpp"
#include "logic/lines.hpp"
#include "model/routes.hpp"

namespace enprise::sat {
namespace {

using logic::Literal;

constexpr std::int64_t most_picks = 20'000;
/// On larger formulas CaDiCaL goes too long without looking at the limits.
constexpr std::size_t most_formula_bytes = 20 << 20;
/// What the formula and the solver's copy take together, for each byte of the formula.
constexpr std::size_t bytes_per_byte = 4;
constexpr std::size_t bytes_per_learned_clause = 400;
constexpr int conflicts_per_round = 50'000;

/// Of a placement and its image, keeps the one that comes first (Crawford and others, 1996).
/// The earliest squares do nearly all of the pruning.
void break_symmetry(logic::Formula& formula, const Rules& rules, const Symmetry& map) {
  constexpr int most_compared = 60;
  Literal equal_so_far = logic::yes;
  int compared = 0;
  for (Literal pick = 1; pick <= formula.picks.size() && compared < most_compared; ++pick) {
    const Literal image = formula.literal_of(map.apply(rules, formula.picks[pick - 1]));
    if (image == pick) continue;
    ++compared;
    formula.logic.require({-equal_so_far, pick, -image});
    equal_so_far = formula.logic.all({equal_so_far, formula.logic.any({-pick, image})});
  }
}

void narrow(logic::Formula& formula, const Task& task, Run& run) {
  for (const Pick pick : task.restriction.forced) formula.logic.require({formula.literal_of(pick)});
  for (const Pick pick : task.restriction.forbidden) {
    formula.logic.require({-formula.literal_of(pick)});
  }
  constexpr int most_squares_shifted = 150;
  const bool shifts = task.rules.geometry.size() <= most_squares_shifted;
  for (const Symmetry& map : symmetries(task, run.poll(), shifts)) {
    if (!map.is_identity()) break_symmetry(formula, task.rules, map);
  }
}

void improve(const Task& task, Run& run) {
  const std::size_t budget = std::min(most_formula_bytes, run.memory_left() / (2 * bytes_per_byte));
  Lease lease = run.reserve(budget);
  logic::Formula formula = logic::build_formula(task.rules, budget, run.poll());
  logic::Cnf cnf(formula);
  narrow(formula, task, run);

  Solver solver;
  std::size_t added = 0;
  std::optional<Value> demanded;
  for (;;) {
    const Value goal = run.goal();
    if (std::exchange(demanded, goal) != goal) cnf.demand(goal);
    lease = {};
    lease = run.reserve(formula.logic.bytes() * bytes_per_byte +
                        (solver.learned_clauses() + 5000) * bytes_per_learned_clause);
    const std::span<const Literal> clauses = formula.logic.clauses();
    for (; added < clauses.size(); added = std::min(added + 1000, clauses.size())) {
      run.tick(50'000);
      solver.add(clauses.subspan(added, std::min<std::size_t>(1000, clauses.size() - added)));
    }
    const std::int64_t nanoseconds_per_call = 70'000 + formula.logic.variables();
    const Answer answer = solver.solve(conflicts_per_round, [&] {
      run.tick(nanoseconds_per_call);
      return run.goal() == goal;
    });
    if (answer == Answer::unsatisfiable) return;
    if (answer == Answer::undecided) continue;
    std::vector<Pick> picks;
    for (Literal pick = 1; pick <= formula.picks.size(); ++pick) {
      if (solver.holds(pick)) picks.push_back(formula.picks[pick - 1]);
    }
    run.offer(picks);
  }
}

bool fills_the_lines(const Rules& rules) {
  return rules.is_feasibility() && !logic::exclusive_rays(rules).empty() &&
         rules.army_size() >= std::min(rules.geometry.rows, rules.geometry.columns);
}

class Sat final : public Engine {
 public:
  std::string_view name() const override { return "sat"; }
  bool takes_narrowed_tasks() const override { return true; }
  /// What it has learnt is most of its progress, and no subproblem can hold that.
  Splitting splitting(const Task& /*task*/) const override { return Splitting::last_resort; }

  std::optional<Bid> bid(const Task& task, Run& /*run*/) const override {
    const Rules& rules = task.rules;
    if (task.goal != Goal::optimise ||
        std::int64_t{rules.geometry.size()} * std::ssize(rules.kinds) > most_picks) {
      return std::nullopt;
    }
    if (!is_pairwise(rules)) return Bid{Bid::fair, "clauses can say when an attack is blocked"};
    if (fills_the_lines(rules)) return Bid{Bid::fair, "the army leaves no line to spare"};
    if (rules.is_feasibility()) return Bid{Bid::poor, "any one valid placement will do"};
    return Bid{Bid::fallback, "any problem can be stated in clauses"};
  }

  void optimise(const Task& task, Run& run) const override {
    try {
      improve(task, run);
    } catch (const logic::TooLarge&) {
      throw GaveWay{"the clauses take too much memory"};
    }
  }
};

}  // namespace
}  // namespace enprise::sat

namespace enprise {

const Engine& sat_engine() { return instance<sat::Sat>(); }

}  // namespace enprise
