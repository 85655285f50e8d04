// Branch and cut. It takes forced options, drops dominated ones, and treats each connected part of
// what is left as a 0-1 programme: a row for each target, quota and clique of conflicts. Linear
// relaxations, tightened by clique and zero-half cuts, give bounds that are confirmed in integers;
// local search gives placements. It takes any pairwise problem but `peace` and `best --fewest`, and
// is at its best where holes, walls or scattered targets leave the relaxation nearly tight. Memory
// grows with the square of a part, so one of thousands of options gets a bound but no search.
#include <algorithm>
#include <deque>

#include "engines/branch/prover.hpp"
#include "engines/engine.hpp"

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

class BranchAndCut final : public Engine {
 public:
  std::string_view name() const override { return "branch"; }
  bool takes_narrowed_tasks() const override { return true; }

  std::optional<Bid> bid(const Task& task, Run& run) const override {
    if (task.goal != Goal::optimise || !has_kernel(task.rules)) return std::nullopt;
    const SetModel* model = run.sets();
    if (model == nullptr || !model->exact) return std::nullopt;
    return Bid{task.rules.is_feasibility() ? Bid::fair : Bid::good,
               "pairwise attacks have a linear relaxation"};
  }

  void optimise(const Task& task, Run& run) const override {
    const SetModel& model = *run.sets();
    const Lease lease = run.reserve(2 * kernel_bytes(model));
    const Kernel kernel = kernel_of(task.rules, model, run.poll());
    if (kernel.impossible) return;
    std::optional<std::vector<std::vector<int>>> symmetries;
    const auto find_symmetries = [&](const Part& part, const Poll& poll) {
      if (!kernel.folds.empty()) return std::vector<std::vector<int>>();
      // Only a whole group will do, and a torus's is too large to keep beyond this.
      constexpr std::size_t most_entries = 8'000'000;
      const std::size_t most = most_entries / model.options.size() + 1;
      if (!symmetries) symmetries = option_symmetries(task, model, most, poll);
      if (symmetries->size() == most) symmetries->clear();
      return symmetries_of_part(*symmetries, kernel, part, poll);
    };

    branch::Ledger ledger(model, kernel);
    std::deque<branch::Prover> provers;
    for (int p = 0; p < kernel.parts.size(); ++p) provers.emplace_back(ledger, p, kernel.parts[p]);
    // Rounds lengthen, so that threads share out a small tree early and seldom wait on a large one.
    constexpr std::int64_t longest_round = 10'000'000;
    std::vector<Job> jobs;
    for (std::int64_t budget = 500'000;; budget = std::min(budget + budget / 8, longest_round)) {
      jobs.clear();
      for (branch::Prover& prover : provers) prover.plan(budget, find_symmetries, run, jobs);
      if (jobs.empty()) break;
      run.parallel(jobs.size(), [&](std::size_t job, Run& worker) {
        branch::Meter meter(worker);
        jobs[job](meter);
      });
      ledger.publish(run);
    }
    ledger.publish(run);
    for (int p = 0; p < kernel.parts.size(); ++p) {
      if (!ledger.is_settled(p, run)) throw GaveWay{"a part is too large to search"};
    }
  }
};

}  // namespace

const Engine& branch_engine() { return instance<BranchAndCut>(); }

}  // namespace enprise
