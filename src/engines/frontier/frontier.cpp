// Frontier dynamic programming, for every question whose attacks are pairwise. A sweep decides the
// squares in order, and remembers only which squares ahead are blocked and which open targets are
// covered. Placements that agree on that have the same futures, so they merge into one state, which
// keeps their number or the best of them. The cost is linear in the board's length and exponential
// in its width times the pieces' reach; a state holds at most 128 bits. Where only the best
// placements matter, bounds from linear programming drop most states, beams of growing width find
// good placements early, and a beam that drops nothing is the proof.
#include "engines/frontier/frontier.hpp"

#include <fmt/core.h>

#include <algorithm>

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

Parts parts_of(const Task& task, const SetModel& model, Scale scale, Run& run) {
  std::optional<std::vector<Plan>> plans = make_plans(task, model, run.poll());
  if (!plans) throw GaveWay{"its frontier is too wide"};
  return {task, model, std::move(*plans), scale, run};
}

double share_for(const Task& task, double cost) {
  if (cost < 2e5) return Bid::ideal;
  if (cost < 1e10 || (Pilot::can_sift(task) && !has_riders(task.rules))) return Bid::good;
  return Bid::fallback;
}

}  // namespace

std::optional<Bid> Frontier::bid(const Task& task, Run& run) const {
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
  return Bid{share_for(task, cost),
             fmt::format("a sweep of the board needs to remember {} bits", width)};
}

void Frontier::optimise(const Task& task, Run& run) const {
  const SetModel& model = *run.sets();
  if (!is_hopeless(task, model)) parts_of(task, model, scale_, run).optimise();
}

Tally Frontier::count(const Task& task, Run& run) const {
  const SetModel& model = *run.sets();
  if (is_hopeless(task, model)) return {};
  Parts parts = parts_of(task, model, scale_, run);
  const std::vector<int> unused = parts.unused_options();
  if (unused.empty()) return parts.count();
  const SetModel smaller = assume(model, {}, unused);
  return is_hopeless(task, smaller) ? Tally{} : parts_of(task, smaller, scale_, run).count();
}

}  // namespace frontier

const Engine& frontier_engine() { return instance<frontier::Frontier>(); }

}  // namespace enprise
