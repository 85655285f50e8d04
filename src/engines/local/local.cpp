// Finds good placements early, so that the provers can prune and a run that is stopped has
// something to show. It reduces the problem, then takes turns at a local search of each part: row
// weighting where there are targets, annealing where there are none. It takes any pairwise problem
// but `peace` and `best --fewest`, in memory linear in the sets, and proves nothing.
#include <algorithm>
#include <limits>

#include "engines/engine.hpp"
#include "reduce/improver.hpp"

namespace enprise {
namespace {

[[noreturn]] void improve_for_ever(const SetModel& model, const Kernel& kernel, std::uint64_t seed,
                                   Run& run) {
  const Poll poll = run.poll();
  std::vector<std::unique_ptr<Improver>> improvers;
  for (const Part& part : kernel.parts) improvers.push_back(improver_for(part, seed));
  // Checking an offer takes time linear in the board, so offers are spaced out to match.
  constexpr std::int64_t nanoseconds_per_option = 300;
  for (std::int64_t effort = 0;; effort = nanoseconds_per_option) {
    Value cost = 0;
    bool is_whole = true;
    for (std::size_t p = 0; p < improvers.size(); ++p) {
      improvers[p]->work(effort * kernel.parts[p].size(), std::numeric_limits<Value>::min(), poll);
      is_whole = is_whole && improvers[p]->best_cost();
      cost += improvers[p]->best_cost().value_or(0);
    }
    run.tick(100);
    if (!is_whole || cost > kernel.cost_of(run.goal())) continue;
    std::vector<int> chosen;
    for (std::size_t p = 0; p < improvers.size(); ++p) {
      for (const int o : improvers[p]->best_choice()) chosen.push_back(kernel.parts[p].options[o]);
    }
    run.offer(kernel.picks(model, chosen));
  }
}

class Local final : public Engine {
 public:
  std::string_view name() const override { return "local"; }
  bool takes_narrowed_tasks() const override { return true; }

  std::optional<Bid> bid(const Task& task, Run& run) const override {
    if (task.goal != Goal::optimise || !has_kernel(task.rules)) return std::nullopt;
    const SetModel* model = run.sets();
    if (model == nullptr || !model->exact) return std::nullopt;
    return Bid{Bid::good, "local search finds good placements early", true};
  }

  void optimise(const Task& task, Run& run) const override {
    const SetModel& model = *run.sets();
    const Lease lease = run.reserve(kernel_bytes(model));
    const Kernel kernel = kernel_of(task.rules, model, run.poll());
    if (!kernel.impossible) improve_for_ever(model, kernel, 1, run);
  }
};

}  // namespace

const Engine& local_engine() { return instance<Local>(); }

}  // namespace enprise
