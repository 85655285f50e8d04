// Frontier dynamic programming.
#include <fmt/core.h>

#include <algorithm>

#include "engines/engine.hpp"
#include "engines/frontier/counters.hpp"
#include "engines/frontier/sweep.hpp"

namespace enprise {
namespace frontier {
namespace {

constexpr Value no_floor = -(Value{1} << 62);

bool is_hopeless(const Task& task, const SetModel& model) {
  return model.contradictory ||
         (task.rules.question == Question::cover &&
          std::any_of(model.targets.begin(), model.targets.end(),
                      [](const Target& target) { return target.options.empty(); }));
}

Value base_score(const Rules& rules, const SetModel& model) {
  return rules.question == Question::peace ? pieces_of(model.base, 0)
                                           : signed_for(rules, model.base_value);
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
    const double share = cost < 2e5 ? Bid::ideal : cost < 1e10 ? Bid::good : Bid::fallback;
    return Bid{share, fmt::format("a sweep of the board needs to remember {} bits", width)};
  }

  void optimise(const Task& task, Run& run) const override {
    const SetModel& model = *run.sets();
    if (is_hopeless(task, model)) return;
    std::vector<int> chosen;
    const std::vector<Plan> plans = make_plans(task, model, run.poll()).value();
    for (const Plan& plan : plans) {
      Sweep sweep(plan, {.scored = true}, run);
      while (!sweep.is_over()) sweep.advance(plan.steps.size(), 256, no_floor);
      if (sweep.layer().size() == 0) return;
      sweep.layer().for_each(run, [&](const Word* state) {
        for (const int option : sweep.trace(state)) chosen.push_back(option);
      });
    }
    run.offer(model.picks(chosen));
  }

  Tally count(const Task& task, Run& run) const override {
    const SetModel& model = *run.sets();
    if (is_hopeless(task, model)) return {};
    const std::vector<Plan> plans = make_plans(task, model, run.poll()).value();
    Tally tally{1};
    Value score = base_score(task.rules, model);
    const bool scored = task.value && !task.rules.is_feasibility();
    for (const Plan& plan : plans) {
      Sweep sweep(plan, {.scored = scored, .limbs = 1, .modulus = task.modulus}, run);
      const Value floor =
          scored && plans.size() == 1 ? signed_for(task.rules, *task.value) - score : no_floor;
      while (!sweep.is_over()) sweep.advance(plan.steps.size(), 256, floor);
      const Shape& shape = sweep.layer().shape;
      mpz_class sum;
      sweep.layer().for_each(run, [&](const Word* state) {
        mpz_class count;
        mpz_import(count.get_mpz_t(), shape.limbs, -1, sizeof(Word), 0, 0, state + shape.payload());
        sum += count;
        score += shape.score(state);
        if (!task.by_size) return;
        const std::size_t size = state[0] + model.base.size();
        tally.by_size.resize(std::max(tally.by_size.size(), size + 1));
        tally.by_size[size] = count;
      });
      tally.total *= sum;
    }
    if (scored && score != signed_for(task.rules, *task.value)) return {};
    return tally;
  }
};

}  // namespace
}  // namespace frontier

const Engine& frontier_engine() { return instance<frontier::Frontier>(); }

}  // namespace enprise
