// What engines keep of a unit in hand must say all that is left of it.
#include <gtest/gtest.h>

#include <algorithm>

#include "enprise/solve.hpp"
#include "reduce/kernel.hpp"
#include "solve/race.hpp"
#include "support/agreement.hpp"
#include "support/hoarder.hpp"

namespace enprise {
const Engine& branch_engine();
const Engine& search_engine();
}  // namespace enprise

namespace enprise::testing {
namespace {

Task count_of(const Rules& rules, Random& random) {
  Task task(rules, Goal::count);
  if (rules.has_army || rules.question == Question::peace || random.chance(50)) {
    task.value = run_engine("search", Task(rules, Goal::optimise)).value().value.value_or(0);
    if (rules.is_feasibility()) task.value = rules.army_size();
  } else {
    task.by_size = random.chance(40);
  }
  return task;
}

TEST(Tables, ResumeToTheReferencesCount) {
  int resumed = 0;
  for (int seed = 0; seed < scaled(300) && !HasFailure(); ++seed) {
    const Problem problem = random_problem({.least_side = 3}, seed);
    SCOPED_TRACE(describe(problem));
    const Rules rules(problem);
    Random random(seed);
    const Task task = count_of(rules, random);
    Hoarder first;
    if (!run_engine("frontier", task, 1, &first) || first.tables.empty()) continue;
    const Tally expected = run_engine("reference", task).value().tally;
    for (const Table& table : first.tables) {
      Hoarder second;
      second.kept = table;
      EXPECT_EQ(run_engine("frontier", task, 1, &second).value().tally.total.get_str(),
                expected.total.get_str());
      resumed += second.was_read && table.notes.rows > 1 ? 1 : 0;
    }
  }
  EXPECT_GT(resumed, scaled(300) / 10);
}

TEST(Tables, ResumeToTheReferencesOptimum) {
  int resumed = 0;
  for (int seed = 0; seed < scaled(200) && !HasFailure(); ++seed) {
    const Problem problem = random_problem({.least_side = 3}, seed);
    SCOPED_TRACE(describe(problem));
    const Rules rules(problem);
    const Task task(rules, Goal::optimise);
    Hoarder first;
    if (!run_engine("frontier", task, 1, &first) || first.tables.empty()) continue;
    const std::optional<Value> expected = run_engine("reference", task).value().value;
    for (const Table& table : first.tables) {
      Hoarder second;
      second.kept = table;
      EXPECT_EQ(run_engine("frontier", task, 1, &second).value().value, expected);
      resumed += second.was_read && table.notes.rows > 1 ? 1 : 0;
    }
  }
  EXPECT_GT(resumed, scaled(200) / 10);
}

/// The count of a table of packings, by another engine and from its heading alone.
mpz_class count_by_search(const Rules& rules, const Table& table) {
  const std::vector<Pick>& undecided = table.heading.undecided;
  mpz_class total;
  for (std::size_t row = 0; row < table.notes.rows; ++row) {
    Task task(rules, Goal::count);
    std::vector<Pick>& forbidden = task.restriction.forbidden;
    for (int square = 0; square < rules.geometry.size(); ++square) {
      const Pick pick{0, square};
      if (std::count(undecided.begin(), undecided.end(), pick) == 0) forbidden.push_back(pick);
    }
    for (const TableHeading::Flag& flag : table.heading.flags) {
      if ((table.rows.at(2 * row) >> flag.bit & 1) == 0) continue;
      forbidden.insert(forbidden.end(), flag.forbidden.begin(), flag.forbidden.end());
    }
    total += run_engine("search", task).value().tally.total * table.rows.at(2 * row + 1);
  }
  return total * table.notes.factor;
}

TEST(Tables, MeanTheSameToAnotherEngine) {
  for (const Wrap wrap : {Wrap::none, Wrap::torus}) {
    Problem problem(Question::pack, board_of({"..x..", ".....", ".....", "x....", "....."}),
                    {{piece("K")}});
    problem.wrap = wrap;
    const Rules rules(problem);
    const Task task(rules, Goal::count);
    Hoarder hoarder;
    const mpz_class total = run_engine("frontier", task, 1, &hoarder).value().tally.total;
    ASSERT_GT(hoarder.tables.size(), 2);
    for (const Table& table : hoarder.tables)
      EXPECT_EQ(count_by_search(rules, table).get_str(), total.get_str());
  }
}

TEST(Tables, CarryTheProductOfFinishedParts) {
  // A ferz keeps to its shade, so the board is two parts of 32 squares.
  const Problem problem(Question::pack, Board(8, 8), {{piece("ferz")}});
  const Rules rules(problem);
  const Task task(rules, Goal::count);
  Hoarder first;
  const mpz_class total = run_engine("frontier", task, 1, &first).value().tally.total;
  Hoarder second;
  second.kept = first.tables.back();
  EXPECT_TRUE(first.tables.back().notes.factor * first.tables.back().notes.factor == total);
  EXPECT_EQ(run_engine("frontier", task, 1, &second).value().tally.total.get_str(),
            total.get_str());
  EXPECT_TRUE(second.was_read);
}

bool keeps(const std::vector<Pick>& picks, const Restriction& restriction) {
  const auto is_placed = [&](Pick pick) { return std::count(picks.begin(), picks.end(), pick); };
  return std::all_of(restriction.forced.begin(), restriction.forced.end(), is_placed) &&
         std::none_of(restriction.forbidden.begin(), restriction.forbidden.end(), is_placed);
}

/// Whatever the options of one choice are said to be, its placement keeps the restriction.
TEST(Kernels, RestrictToAtLeastTheirOwnChoices) {
  const Poll poll = [](std::int64_t /*nanoseconds*/) {};
  const Recipe recipe{.questions = {Question::pack},
                      .pieces = {"K", "N", "wazir", "=WN", "=FD"},
                      .cells = "x",
                      .least_side = 6,
                      .most_side = 12,
                      .most_kinds = 1,
                      .plain_board = 0,
                      .weighted = 60,
                      .most_placements = 0};
  int folded = 0;
  for (int seed = 0; seed < scaled(300) && !HasFailure(); ++seed) {
    const Problem problem = random_problem(recipe, seed);
    const Rules rules(problem);
    const SetModel model = build_set_model(rules, 1'000'000, poll).value();
    const Kernel kernel = kernel_of(rules, model, poll);
    folded += kernel.folds.empty() || kernel.parts.empty() ? 0 : 1;
    Random random(seed);
    std::vector<int> choice;
    std::array<std::vector<int>, 2> said;
    for (const Part& part : kernel.parts) {
      std::vector<bool> is_blocked(part.size());
      for (int option = 0; option < part.size(); ++option) {
        const bool is_taken = !is_blocked[option] && random.chance(50);
        for (const int rival : part.conflicts[option])
          is_blocked[rival] = is_blocked[rival] || is_taken;
        if (is_taken) choice.push_back(part.options[option]);
        if (random.chance(60)) said.at(is_taken ? 0 : 1).push_back(part.options[option]);
      }
    }
    EXPECT_TRUE(keeps(kernel.picks(model, choice), kernel.restriction(model, said[0], said[1])));
  }
  EXPECT_GT(folded, 0);
}

/// Weighted and wide, so that branch and cut needs many rounds, and the optimum is unique.
Problem needing_a_tree(int seed) {
  Random random(seed);
  const int side = random.between(9, 10);
  const bool packs = seed % 12 != 6;
  Problem problem(packs ? Question::pack : Question::cover, Board(side, packs ? side + 3 : 8),
                  {{piece(packs ? "=NWF" : "N")}});
  if (!packs) problem.targets = Targets::all;
  problem.wrap = Wrap::torus;
  const int unit = random.among<int>({1, 7});
  problem.weights.resize(std::size_t{1} * side * problem.board.columns());
  for (Value& weight : problem.weights) weight = Value{unit} * random.between(90'000, 100'000);
  return problem;
}

/// Notes the best value that was known at each remainder.
struct Witness final : Hoarder {
  explicit Witness(const Standing& standing) : standing(standing) {}
  bool wants_remainder() override { return standing.value().has_value(); }
  using Hoarder::keep;
  void keep(const Remainder& remainder) override {
    Hoarder::keep(remainder);
    values.push_back(standing.value().value());
  }

  const Standing& standing;
  std::vector<Value> values;
};

/// Returns how many remainders were bound to hold the problem's one optimal placement.
int expect_promises_kept(const Engine& engine, const Problem& problem, int threads) {
  SCOPED_TRACE(describe(problem));
  const Rules rules(problem);
  const Options options{.threads = threads};
  Session session(rules, options);
  Standing standing(session);
  Witness witness(standing);
  const Task task(rules, Goal::optimise);
  Race race(session, task, &standing);
  race.keep_with(&witness);
  EXPECT_TRUE(race.run({{&engine, Bid{}}}));
  const Value optimum = standing.value().value();
  const std::vector<Pick> best = standing.picks().value();
  int promises = 0;
  for (std::size_t i = 0; i < witness.values.size() && witness.values[i] != optimum; ++i) {
    const auto& [goal, open] = witness.remainders[i];
    if (goal && !rules.reaches(optimum, *goal)) continue;
    ++promises;
    EXPECT_TRUE(std::any_of(open.begin(), open.end(),
                            [&](const Restriction& each) { return keeps(best, each); }));
  }
  return promises;
}

TEST(LargeRemainders, HoldEveryOptimumThatTheyPromise) {
  int promises = 0;
  for (int seed = 0; seed < scaled(18) && !HasFailure(); ++seed) {
    promises += expect_promises_kept(branch_engine(), needing_a_tree(seed), 1 + seed % 2);
  }
  EXPECT_GT(promises, 0);
}

TEST(LargeRemainders, OfTheSearchHoldEveryOptimumThatTheyPromise) {
  int promises = 0;
  for (int seed = 0; seed < scaled(40) && !HasFailure(); ++seed) {
    Random random(seed);
    const auto question = random.among<Question>({Question::pack, Question::cover, Question::best});
    Problem problem(question, Board(8, question == Question::pack ? 10 : 7), {{piece("=NW")}});
    if (question != Question::pack) problem.targets = Targets::all;
    if (question == Question::best) problem.with[0].number = 5;
    problem.wrap = Wrap::torus;
    problem.weights.resize(std::size_t{8} * problem.board.columns());
    for (Value& weight : problem.weights) weight = random.between(900'000, 1'000'000);
    promises += expect_promises_kept(search_engine(), problem, 1 + seed % 2);
  }
  EXPECT_GT(promises, scaled(40));
}

}  // namespace
}  // namespace enprise::testing
