// Whatever an engine's track says is left of a unit must be enough to finish it.
#include "solve/tracks.hpp"

#include <gtest/gtest.h>

#include "solve/race.hpp"
#include "support/agreement.hpp"

namespace enprise {
const Engine& sat_engine();
const Engine& search_engine();
}  // namespace enprise

namespace enprise::testing {
namespace {

/// A track, and the best placement when it was noted.
struct Moment {
  Track track;
  std::optional<Placement> best;
};

/// Races the engines on the unit from `start`, and returns the best value.
std::optional<Value> follow(const Rules& rules, Work unit, const std::vector<Entrant>& entrants,
                            const Moment* start, std::vector<Moment>& moments) {
  const Options options{.threads = 2};
  Session session(rules, options);
  Standing standing(session);
  if (start != nullptr) unit.tracks = {start->track};
  if (start != nullptr && start->best) standing.offer(*start->best, {});
  TableFile table(rules, options);
  const Shelf shelf{session, table};
  std::mutex mutex;
  const Tracks tracks(unit, standing, true, shelf, [&](Track track) {
    const std::lock_guard lock(mutex);
    moments.push_back({std::move(track), standing.placement()});
  });
  Task task(rules, Goal::optimise);
  task.restriction = unit.unit.restriction;
  Race race(session, task, &standing);
  race.keep_with(&tracks);
  EXPECT_TRUE(race.run(entrants));
  return standing.value();
}

/// Goes on from `moment` with sat, and from midway through that run with the search. Returns how
/// many of the two runs began with several subproblems.
int expect_to_resume(const Rules& rules, const Work& unit, Moment moment,
                     std::optional<Value> expected) {
  int from_several = 0;
  for (const Engine* engine : {&sat_engine(), &search_engine()}) {
    moment.track.engine = engine->name();
    from_several += moment.track.left.size() > 1 ? 1 : 0;
    std::vector<Moment> moments;
    EXPECT_EQ(follow(rules, unit, {{engine, {}}}, &moment, moments), expected);
    if (!moments.empty()) moment = moments[moments.size() / 2];
  }
  return from_several;
}

TEST(Tracks, LeadToTheReferencesOptimumFromAnyMoment) {
  int resumed = 0;
  for (int seed = 0; seed < scaled(100) && !HasFailure(); ++seed) {
    const Problem problem = random_problem({.plain_board = 50, .most_placements = 2000}, seed);
    SCOPED_TRACE(describe(problem));
    const Rules rules(problem);
    Random random(seed);
    Task task(rules, Goal::optimise);
    for (std::vector<Pick>* picks : {&task.restriction.forced, &task.restriction.forbidden}) {
      if (random.chance(30)) picks->push_back({0, random.between(0, rules.geometry.size() - 1)});
    }
    const Work unit{.unit = {task.restriction}};
    const std::optional<Value> expected = run_engine("reference", task).value().value;
    std::vector<Moment> moments;
    EXPECT_EQ(follow(rules, unit, {{&search_engine(), {}}, {&sat_engine(), {}}}, nullptr, moments),
              expected);
    if (!moments.empty()) {
      Moment raced = moments[random.between(0, static_cast<int>(moments.size()) - 1)];
      if (!raced.track.left.empty()) raced.track.left[0].starts = random.between(0, 3);
      expect_to_resume(rules, unit, raced, expected);
    }
    // What a race leaves depends on the clock, but a stalled unit is always split.
    Moment stalled{.track = {"sat", {unit}}};
    stalled.track.left[0].starts = 3;
    resumed += expect_to_resume(rules, unit, stalled, expected);
  }
  EXPECT_GT(resumed, scaled(100) / 10);
}

TEST(Tracks, SplitAStalledUnitOnlyForAnEngineThatKeepsNothing) {
  const Problem problem(Question::pack, Board(4, 4), {{piece("N")}});
  const Rules rules(problem);
  const Options options;
  Session session(rules, options);
  Standing standing(session);
  TableFile table(rules, options);
  const Shelf shelf{session, table};
  const auto is_split = [&](const Engine& engine) {
    const Work unit{.tracks = {{std::string(engine.name()), {Work{.starts = 3}}}}};
    bool was_asked = false;
    const auto split = [&](const Task& /*task*/, std::size_t /*wanted*/) {
      was_asked = true;
      return std::vector{Unit{}};
    };
    Tracks(unit, standing, true, shelf, [](const Track& /*track*/) {
    }).follow(engine, split, [](const Task& /*task*/, Standing& /*own*/, Keeper& /*keeper*/) {});
    return was_asked;
  };
  EXPECT_TRUE(is_split(sat_engine()));
  EXPECT_FALSE(is_split(search_engine()));
}

}  // namespace
}  // namespace enprise::testing
