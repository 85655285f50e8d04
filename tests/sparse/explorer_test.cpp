// In the engine, local search finds nearly every optimum first, which would hide a tree that prunes
// too much. Here the tree has to find them by itself.
#include "engines/branch/explorer.hpp"

#include <gtest/gtest.h>

#include <numeric>

#include "solve/race.hpp"
#include "support/agreement.hpp"

namespace enprise::testing {
namespace {

class BareTree final : public Engine {
 public:
  std::string_view name() const override { return "bare tree"; }
  std::optional<Bid> bid(const Task& /*task*/, Run& /*run*/) const override { return Bid{}; }

  void optimise(const Task& task, Run& run) const override {
    const SetModel& model = *run.sets();
    const Kernel kernel = kernel_of(task.rules, model, run.poll());
    if (kernel.impossible) return;
    branch::Ledger ledger(task.rules, model, kernel);
    branch::Meter meter(run);
    for (int p = 0; p < kernel.parts.size(); ++p) {
      branch::Quest quest{ledger, p, branch::Program(kernel.parts[p], meter.poll)};
      quest.aspiration = quest.program.most_cost;
      if (kernel.folds.empty() && kernel.parts[p].size() == model.options.size()) {
        quest.symmetries = option_symmetries(task, model, 10'000, meter.poll);
      }
      branch::Node root(quest.program);
      root.symmetries.resize(quest.symmetries.size());
      std::iota(root.symmetries.begin(), root.symmetries.end(), 0);
      branch::Explorer explorer(quest);
      explorer.start(root, meter);
      explorer.work(std::numeric_limits<std::int64_t>::max(), meter);
      nodes += explorer.nodes() - 1;
    }
    ledger.publish(run);
  }

  mutable std::int64_t nodes = 0;  ///< below the roots
};

std::optional<Value> optimum_by(const Engine& engine, const Rules& rules) {
  Options options;
  options.threads = 1;
  Session session(rules, options);
  Standing standing(session);
  const Task task(rules, Goal::optimise);
  EXPECT_TRUE(Race(session, task, &standing).run({{&engine, Bid{}}}));
  return standing.value();
}

TEST(Explorer, FindsEveryOptimumWithoutLocalSearch) {
  const Recipe recipe{
      .questions = {Question::cover, Question::best, Question::place, Question::pack},
      .pieces = {"K", "Q", "N", "wazir", "amazon", "nightrider", "=WN", "=FD"},
      .cells = "+=xx##",
      .least_side = 5,
      .most_side = 7,
      .most_kinds = 1,
      .plain_board = 50,
      .square_board = 60,
      .all_targets = 90,
      .wrapped = 35,
      .fewest = 0,
      .most_placements = 0};
  const BareTree tree;
  const int problems = scaled(300);
  for (int seed = 0; seed < problems && !HasFailure(); ++seed) {
    const Problem problem = random_problem(recipe, seed);
    const Rules rules(problem);
    EXPECT_EQ(optimum_by(tree, rules),
              run_engine("search", Task(rules, Goal::optimise)).value().value)
        << describe(problem);
  }
  EXPECT_GT(tree.nodes, problems / 10);
}

}  // namespace
}  // namespace enprise::testing
