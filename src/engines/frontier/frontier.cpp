// Frontier dynamic programming, for every question whose attacks are pairwise. A sweep decides the
// squares in order, and remembers only which squares ahead are blocked and which open targets are
// covered. Placements that agree on that have the same futures, so they merge into one state, which
// keeps their number or the best of them. The cost is linear in the board's length and exponential
// in its width times the pieces' reach; a state holds at most 128 bits. Where only the best
// placements matter, bounds from linear programming drop most states, beams of growing width find
// good placements early, and a beam that drops nothing is the proof.
#include <fmt/core.h>

#include <algorithm>

#include "engines/engine.hpp"
#include "engines/frontier/parts.hpp"

namespace enprise {
namespace frontier {
namespace {

bool is_hopeless(const Task& task, const SetModel& model) {
  return model.contradictory ||
         (task.rules.question == Question::cover &&
          std::any_of(model.targets.begin(), model.targets.end(),
                      [](const Target& target) { return target.options.empty(); }));
}

bool has_riders(const Rules& rules) {
  return std::any_of(rules.kinds.begin(), rules.kinds.end(), [](const Kind& kind) {
    return std::any_of(kind.rays.begin(), kind.rays.end(),
                       [](const Ray& ray) { return ray.range == Move::unlimited; });
  });
}

Parts parts_of(const Task& task, Run& run) {
  return {task, *run.sets(), make_plans(task, *run.sets(), run.poll()).value(), run};
}

class Frontier final : public Engine {
 public:
  std::string_view name() const override { return "frontier"; }
  bool takes_narrowed_tasks() const override { return true; }

  std::optional<Bid> bid(const Task& task, Run& run) const override {
    const SetModel* model = task.goal == Goal::list ? nullptr : run.sets();
    if (model == nullptr || !model->exact) return std::nullopt;
    const auto plans = make_plans(task, *model, run.poll());
    if (!plans) return std::nullopt;
    double cost = 0;
    int width = 0;
    for (const Plan& plan : *plans) {
      cost += plan.cost;
      width = std::max(width, plan.width);
    }
    const double share = cost < 2e5 ? Bid::ideal
                         : cost < 1e10 || (Pruner::applies(task) && !has_riders(task.rules))
                             ? Bid::good
                             : Bid::fallback;
    return Bid{share, fmt::format("a sweep of the board needs to remember {} bits", width)};
  }

  void optimise(const Task& task, Run& run) const override {
    if (!is_hopeless(task, *run.sets())) parts_of(task, run).optimise();
  }

  Tally count(const Task& task, Run& run) const override {
    return is_hopeless(task, *run.sets()) ? Tally{} : parts_of(task, run).count();
  }
};

}  // namespace
}  // namespace frontier

const Engine& frontier_engine() { return instance<frontier::Frontier>(); }

}  // namespace enprise
