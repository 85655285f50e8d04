#include "support/agreement.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <set>

#include "solve/race.hpp"
#include "solve/registry.hpp"

namespace enprise::testing {
namespace {

constexpr double heuristic_seconds = 0.002;
constexpr int longest_list = 3000;

std::vector<const Engine*>& known_engines() {
  static std::vector<const Engine*> known = engines();
  return known;
}

const Engine& engine_called(const std::string& name) {
  for (const Engine* engine : known_engines()) {
    if (engine->name() == name) return *engine;
  }
  throw std::invalid_argument("no engine is called " + name);
}

std::vector<std::string> residues(const Task& task, const Tally& tally) {
  const auto reduce = [&](const mpz_class& n) {
    return (task.modulus == 0 ? n : mpz_class(n % task.modulus)).get_str();
  };
  std::vector<std::string> texts{reduce(tally.total)};
  for (std::size_t i = 0; task.by_size && i < tally.by_size.size(); ++i) {
    texts.push_back(reduce(tally.by_size[i]));
  }
  while (texts.size() > 1 && texts.back() == "0") texts.pop_back();
  return texts;
}

Restriction random_restriction(const Rules& rules, Random& random) {
  std::set<Pick> forced;
  std::set<Pick> forbidden;
  const auto any_pick = [&] {
    return Pick{random.between(0, static_cast<int>(rules.kinds.size()) - 1),
                random.between(0, rules.geometry.size() - 1)};
  };
  for (int i = random.between(0, 2); i > 0; --i) forced.insert(any_pick());
  for (int i = random.between(forced.empty() ? 1 : 0, 4); i > 0; --i) {
    if (const Pick pick = any_pick(); !forced.contains(pick)) forbidden.insert(pick);
  }
  return {{forced.begin(), forced.end()}, {forbidden.begin(), forbidden.end()}};
}

class Trial {
 public:
  Trial(const std::string& engine, const std::string& authority, std::uint64_t seed)
      : engine_(engine), authority_(authority), random_(seed) {}

  int run(const Rules& rules) {
    Task task(rules, Goal::optimise);
    const std::optional<Value> optimum = try_goals(task);
    if (!engine_called(engine_).takes_narrowed_tasks()) return bids_;
    task.restriction = random_restriction(rules, random_);
    try_goals(task);
    task.restriction = {};
    const std::vector<Symmetry> group = symmetries(rules, [](std::int64_t) {});
    task.fixed_by = random_.among(group);
    if (!task.fixed_by->is_identity()) try_counts(task, optimum);
    return bids_;
  }

 private:
  std::optional<Value> try_goals(Task task) {
    task.goal = Goal::optimise;
    const std::optional<Outcome> expected = run_engine(authority_, task);
    if (!expected || !expected->proven) return std::nullopt;
    compare(task, expected);
    try_counts(task, expected->value);
    return expected->value;
  }

  void try_counts(Task task, std::optional<Value> optimum) {
    const Rules& rules = task.rules;
    task.goal = Goal::count;
    task.modulus = random_.among<std::uint64_t>({0, 0, 0, 0, 2, 7, 360, 9223372036854775783U});
    task.value = rules.is_feasibility() ? rules.army_size() : optimum;
    if (task.value) try_count_and_list(task);
    if (rules.has_army || rules.question == Question::peace) return;
    task.value.reset();
    task.by_size = random_.chance(50);
    try_count_and_list(task);
  }

  void try_count_and_list(Task task) {
    std::optional<Outcome> expected;
    compare(task, expected);
    if (task.fixed_by) return;
    task.goal = Goal::list;
    task.modulus = 0;
    // Only the reference's problems are small enough to list unseen.
    if (authority_ == "reference") compare(task, std::nullopt);
  }

  void compare(const Task& task, std::optional<Outcome> expected) {
    for (const int threads : {1, 3}) {
      SCOPED_TRACE(describe_task(task, threads));
      const std::optional<Outcome> got = run_engine(engine_, task, threads);
      if (!got) return;
      if (!expected) expected = run_engine(authority_, task);
      if (!expected || !expected->proven) return;
      ++bids_;
      if (!got->proven) {
        EXPECT_TRUE(!got->value ||
                    (expected->value && task.rules.reaches(*expected->value, *got->value)));
        continue;
      }
      EXPECT_EQ(got->value, expected->value);
      EXPECT_EQ(residues(task, got->tally), residues(task, expected->tally));
      EXPECT_TRUE(got->listed == expected->listed)
          << got->listed.size() << " listed, " << expected->listed.size() << " expected";
      if (expected->listed.size() > longest_list) return;
    }
  }

  static std::string describe_task(const Task& task, int threads) {
    std::string text = std::array{"optimise", "count", "list"}[static_cast<int>(task.goal)];
    text += " on " + std::to_string(threads) + " threads";
    if (task.value) text += ", value " + std::to_string(*task.value);
    if (task.by_size) text += ", by size";
    if (task.modulus != 0) text += ", modulo " + std::to_string(task.modulus);
    if (task.fixed_by) text += ", symmetric";
    for (const auto& [picks, label] : {std::pair{&task.restriction.forced, ", forced "},
                                       {&task.restriction.forbidden, ", forbidden "}}) {
      for (const Pick pick : *picks) {
        text += label + std::to_string(pick.kind) + "@" + std::to_string(pick.square);
      }
    }
    return text;
  }

  const std::string& engine_;
  const std::string& authority_;
  Random random_;
  int bids_ = 0;
};

}  // namespace

void add_test_engine(const Engine& engine) { known_engines().push_back(&engine); }

std::optional<Outcome> run_engine(const std::string& name, const Task& task, int threads,
                                  Keeper* keeper, std::int64_t most_work) {
  const Engine& engine = engine_called(name);
  Options options;
  options.threads = threads;
  Session session(task.rules, options);
  Standing standing(session);
  Outcome outcome;
  Race race(session, task, task.goal == Goal::optimise ? &standing : nullptr,
            [&](std::span<const Pick> picks) {
              auto& listed = outcome.listed.emplace_back(picks.begin(), picks.end());
              std::sort(listed.begin(), listed.end());
            });
  race.keep_with(keeper);
  race.limit_work(most_work);
  const std::optional<Bid> bid = race.ask(engine);
  if (!bid) return std::nullopt;
  const auto work = [&] { outcome.proven = race.run({{&engine, *bid}}); };
  if (bid->heuristic) {
    options.time_limit = session.seconds() + heuristic_seconds;
    session.supervise(work);
  } else {
    work();
  }
  outcome.value = standing.value();
  outcome.tally = race.tally();
  std::sort(outcome.listed.begin(), outcome.listed.end());
  return outcome;
}

int expect_agreement(const std::string& engine, const Problem& problem,
                     const std::string& authority, std::uint64_t seed) {
  SCOPED_TRACE(describe(problem));
  const Rules rules(problem);
  try {
    return Trial(engine, authority, seed).run(rules);
  } catch (const std::exception& error) {
    ADD_FAILURE() << error.what();
    return 0;
  }
}

void expect_agreement(const std::string& engine, const std::function<Problem(int seed)>& make,
                      int problems, const std::string& authority) {
  int taken = 0;
  problems = scaled(problems);
  for (int seed = 0; seed < problems && !::testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    taken += expect_agreement(engine, make(seed), authority, seed) > 0 ? 1 : 0;
  }
  if (!::testing::Test::HasFailure()) {
    EXPECT_GE(taken * 10, problems) << "the engine hardly ever bid";
  }
}

void expect_agreement(const std::string& engine, const Recipe& recipe, int problems,
                      const std::string& authority) {
  expect_agreement(
      engine, [&](int seed) { return random_problem(recipe, seed); }, problems, authority);
}

int scaled(int count) {
  const char* scale = std::getenv("ENPRISE_TEST_SCALE");
  const double factor = scale != nullptr ? std::strtod(scale, nullptr) : 1;
  return std::max(std::min(count, 10), static_cast<int>(count * factor));
}

}  // namespace enprise::testing
