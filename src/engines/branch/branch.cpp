// Branch and cut. It takes forced options, drops dominated ones, folds those of packings that have
// few rivals, and treats each connected part of what is left as a 0-1 programme: a row for each
// target, quota and clique of conflicts. Linear relaxations, tightened by clique and zero-half
// cuts, give bounds that are confirmed in integers; local search gives placements. It takes any
// problem but `peace` and `best --fewest`, and is at its best where holes, walls or scattered
// targets leave the relaxation nearly tight. Memory grows with the square of a part, so one of over
// 2,500 options gets a bound but no search. Where new pieces can block attacks it solves the
// problem as if they could not, which is a bound, and the answer if that placement turns out to be
// valid.
#include <algorithm>
#include <atomic>
#include <deque>
#include <limits>

#include "engines/branch/prover.hpp"
#include "engines/engine.hpp"
#include "engines/keeper.hpp"
#include "engines/parallel.hpp"
#include "model/routes.hpp"

namespace enprise {
namespace {

using branch::Job;

/// The task's symmetries that survive the reductions and map `part` onto itself. They are a group.
std::vector<std::vector<int>> symmetries_of_part(const std::vector<std::vector<int>>& symmetries,
                                                 const Kernel& kernel, const Part& part,
                                                 const Poll& poll) {
  constexpr int dropped = -1;
  constexpr int taken = -2;
  constexpr int elsewhere = -3;
  if (symmetries.empty()) return {};
  std::vector<int> roles(symmetries[0].size(), dropped);
  for (const int option : kernel.taken) roles[option] = taken;
  for (const Part& other : kernel.parts) {
    for (const int option : other.options) roles[option] = elsewhere;
  }
  for (int i = 0; i < part.size(); ++i) roles[part.options[i]] = i;
  std::vector<std::vector<int>> kept;
  for (const std::vector<int>& images : symmetries) {
    bool survives = true;
    for (int option = 0; survives && option < roles.size(); ++option) {
      survives = std::min(roles[option], 0) == std::min(roles[images[option]], 0);
    }
    poll(2 * std::ssize(roles));
    if (!survives) continue;
    std::vector<int>& own = kept.emplace_back();
    for (const int option : part.options) own.push_back(roles[images[option]]);
  }
  return kept;
}

/// Finds the symmetries of parts, working out those of the task the first time.
branch::FindSymmetries symmetry_finder(const Task& task, const SetModel& model,
                                       const Kernel& kernel) {
  using Permutations = std::vector<std::vector<int>>;
  return [&, all = std::optional<Permutations>()](const Part& part, const Poll& poll) mutable {
    if (!kernel.folds.empty()) return Permutations();
    // Only a whole group will do, and a torus's is too large to keep beyond this.
    constexpr std::size_t most_entries = 4'000'000;
    const std::size_t most = most_entries / (model.options.size() + 1) + 1;
    if (!all) all = option_symmetries(task, model, most, poll);
    if (all->size() == most) all->clear();
    return symmetries_of_part(*all, kernel, part, poll);
  };
}

/// Returns with the proof, or gives way.
void settle(const Task& task, const Kernel& kernel, std::int64_t most_work, Keeper* keeper,
            Run& run) {
  const SetModel& model = *run.sets();
  const branch::FindSymmetries find_symmetries = symmetry_finder(task, model, kernel);
  branch::Ledger ledger(task.rules, model, kernel);
  std::deque<branch::Prover> provers;
  // Nobody sees the bound of a unit rise, and where all placements are worth the same it cannot.
  const bool in_passes = task.is_whole() && !task.rules.is_feasibility();
  for (int p = 0; p < kernel.parts.size(); ++p) {
    provers.emplace_back(ledger, p, kernel.parts[p], in_passes);
  }
  // Rounds lengthen, so that threads share out a small tree early and seldom wait on a large one.
  constexpr std::int64_t longest_round = 10'000'000;
  std::int64_t budget = 500'000;
  double expected_work = 0;
  for (const Part& part : kernel.parts) expected_work += 50.0 * part.size() * part.size();
  std::atomic<std::int64_t> work = 0;
  for (std::vector<Job> jobs;; jobs.clear()) {
    for (branch::Prover& prover : provers) prover.plan(budget, find_symmetries, run, jobs);
    if (jobs.empty() || ledger.is_closed(run)) break;
    if (work > most_work) throw GaveWay{"the proof is not a short one"};
    // The largest parts go first, so that the threads finish together.
    parallel_if_long(run, expected_work, jobs.size(), [&](std::size_t job, Run& worker) {
      branch::Meter meter(worker);
      jobs[jobs.size() - 1 - job](meter);
      work += meter.spent;
    });
    ledger.publish(run);
    if (keeper != nullptr && keeper->wants_remainder()) {
      const std::optional<int> part = ledger.last_open_part(run);
      if (const auto left = part ? provers[*part].remainder(kernel, model, run) : std::nullopt) {
        keeper->keep(*left);
      }
    }
    expected_work = static_cast<double>(work);
    budget = std::min(budget + budget / 8, longest_round);
  }
  ledger.publish(run);
  if (ledger.is_closed(run)) return;
  throw GaveWay{model.exact ? "a part is too large to search"
                            : "pieces that block each other leave it with only a bound"};
}

const SetModel* model_to_reduce(const Task& task, Run& run) {
  return task.goal == Goal::optimise && has_kernel(task.rules) ? run.sets() : nullptr;
}

class BranchAndCut final : public Engine {
 public:
  std::string_view name() const override { return "branch"; }
  bool takes_narrowed_tasks() const override { return true; }
  /// Where it gives only a bound, the proof falls to the general search.
  Splitting splitting(const Task& task) const override {
    return is_pairwise(task.rules) ? Splitting::costly : Splitting::cheap;
  }

  std::optional<Bid> bid(const Task& task, Run& run) const override {
    const SetModel* model = model_to_reduce(task, run);
    if (model == nullptr) return std::nullopt;
    if (!model->exact) return Bid{Bid::fair, "the problem without blocking gives a bound"};
    return Bid{task.rules.is_feasibility() ? Bid::fair : Bid::good,
               "pairwise attacks have a linear relaxation"};
  }

  void optimise(const Task& task, Run& run) const override {
    const Lease lease = run.reserve(2 * kernel_bytes(*run.sets()));
    const Kernel kernel = kernel_of(task.rules, *run.sets(), run.poll());
    if (kernel.impossible) return;
    settle(task, kernel, std::numeric_limits<std::int64_t>::max(), run.keeper(), run);
  }
};

/// The same method, alone and briefly, before any race. Where the reductions bite it is nearly
/// always the winner, and often takes less time than the race would to start.
class Reductions final : public Engine {
 public:
  std::string_view name() const override { return "reduce"; }
  bool takes_narrowed_tasks() const override { return true; }

  std::optional<Bid> bid(const Task& task, Run& run) const override {
    constexpr std::size_t most_options = 20'000;
    constexpr std::size_t most_links_each = 20;
    const SetModel* model = task.rules.has_army ? nullptr : model_to_reduce(task, run);
    if (model == nullptr || !model->exact) return std::nullopt;
    if (model->options.size() > most_options) return std::nullopt;
    std::size_t links = 0;
    for (const Option& option : model->options)
      links += option.conflicts.size() + option.covers.size();
    if (links > most_links_each * model->options.size()) return std::nullopt;
    return Bid{Bid::ideal, "each square meets few others, so many may be forced or dominated"};
  }

  void optimise(const Task& task, Run& run) const override {
    constexpr int largest_part = 1000;
    constexpr std::int64_t most_work = 200'000'000;
    const SetModel& model = *run.sets();
    const Lease lease = run.reserve(2 * kernel_bytes(model));
    const Kernel kernel = kernel_of(task.rules, model, run.poll());
    if (kernel.impossible) return;
    const std::size_t left = kernel.parts.empty() ? 0 : kernel.parts.back().size();
    if (left > largest_part || left * 4 > model.options.size() * 3) {
      throw GaveWay{"the reductions leave too much"};
    }
    settle(task, kernel, most_work, nullptr, run);
  }
};

}  // namespace

const Engine& branch_engine() { return instance<BranchAndCut>(); }
const Engine& reduce_engine() { return instance<Reductions>(); }

}  // namespace enprise
