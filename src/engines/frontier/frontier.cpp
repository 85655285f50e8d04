// Frontier dynamic programming, for every question whose attacks are pairwise. A sweep decides the
// squares in order, and remembers only which squares ahead are blocked and which open targets are
// covered. Placements that agree on that have the same futures, so they merge into one state, which
// keeps their number or the best of them. The cost is linear in the board's length and exponential
// in its width times the pieces' reach; a state holds at most 128 bits. Where only the best
// placements matter, bounds from linear programming drop most states, beams of growing width find
// good placements early, and a beam that drops nothing is the proof. Optimal covers and packings
// are listed from the layers of one sweep.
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
  std::optional<std::vector<Plan>> plans = make_plans(task, model, Effort::cheapest, run.poll());
  if (!plans) throw GaveWay{"its frontier is too wide"};
  return {task, model, std::move(*plans), scale, run};
}

/// Calls `work`, unless there is plainly no placement, with parts that may lack unused options.
void with_used_options(const Task& task, Scale scale, Run& run,
                       const std::function<void(Parts&, const std::vector<Pick>& unused)>& work) {
  const SetModel& model = *run.sets();
  if (is_hopeless(task, model)) return;
  Parts parts = parts_of(task, model, scale, run);
  const std::vector<Pick> unused = parts.unused_picks();
  if (unused.empty()) return work(parts, unused);
  std::vector<int> dropped;
  dropped.reserve(unused.size());
  for (const Pick pick : unused) dropped.push_back(find_option(model, pick).value());
  const SetModel smaller = assume(model, {}, dropped);
  if (is_hopeless(task, smaller)) return;
  Parts smaller_parts = parts_of(task, smaller, scale, run);
  work(smaller_parts, unused);
}

/// The size of all the plans.
struct Extent {
  double cost = 0;
  double steps = 0;
  std::size_t longest = 0;  ///< in steps
  int width = 0;
};

double share_for(const Task& task, const SetModel& model, const Extent& extent) {
  constexpr double unrivalled = 10 * Bid::good;
  if (extent.cost < 2e5 || extent.cost < 200 * extent.steps) return Bid::ideal;
  // With bounds, or with riders, the states are far fewer than the cost supposes.
  const bool short_range = !has_riders(task.rules);
  const bool narrow = short_range || 3 * extent.width <= std::ssize(model.options);
  // Slack builds up along a sweep, where branch and cut settles distant regions apart.
  const bool brief = extent.longest <= 400;
  if (task.goal == Goal::list) {
    // A list is not raced, and nothing is listed until the sweep is over.
    const bool is_cover = task.rules.question == Question::cover;
    return short_range && (extent.cost < 1e8 || (is_cover && brief)) ? unrivalled : Bid::fallback;
  }
  if (task.goal == Goal::count) {
    // Other engines count a few pieces by their clashes, and many by visiting each placement.
    constexpr int few = 8;
    if (task.rules.has_army ? narrow && task.rules.army_size() > few : short_range) {
      return unrivalled;
    }
    if (narrow || !task.value) return Bid::good;
  } else if (narrow && Pilot::can_sift(task)) {
    return brief || extent.cost < 1e10 ? Bid::good : Bid::poor;
  }
  return extent.cost < 1e8 ? Bid::good : extent.cost < 1e11 ? Bid::poor : Bid::fallback;
}

}  // namespace

std::optional<Bid> Frontier::bid(const Task& task, Run& run) const {
  const bool seeks_optima =
      task.value && !task.rules.has_army && task.rules.question != Question::peace;
  const SetModel* model = task.goal == Goal::list && !seeks_optima ? nullptr : run.sets();
  if (model == nullptr || !model->exact) return std::nullopt;
  const auto plans = make_plans(task, *model, Effort::first_fit, run.poll());
  if (!plans) return std::nullopt;
  Extent extent;
  for (const Plan& plan : *plans) {
    extent.cost += plan.cost;
    extent.steps += static_cast<double>(plan.steps.size());
    extent.longest = std::max(extent.longest, plan.steps.size());
    extent.width = std::max(extent.width, plan.width);
  }
  return Bid{share_for(task, *model, extent),
             fmt::format("a sweep of the board needs to remember {} bits", extent.width)};
}

void Frontier::optimise(const Task& task, Run& run) const {
  const SetModel& model = *run.sets();
  if (!is_hopeless(task, model)) parts_of(task, model, scale_, run).optimise();
}

Tally Frontier::count(const Task& task, Run& run) const {
  Tally tally;
  with_used_options(task, scale_, run,
                    [&](Parts& parts, const auto& unused) { tally = parts.count(unused); });
  return tally;
}

void Frontier::list(const Task& task, Run& run, const Sink& sink) const {
  with_used_options(task, scale_, run,
                    [&](Parts& parts, const auto& /*unused*/) { parts.list(sink); });
}

}  // namespace frontier

const Engine& frontier_engine() { return instance<frontier::Frontier>(); }

}  // namespace enprise
