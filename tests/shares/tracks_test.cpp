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
    if (moments.empty()) continue;
    Moment moment = moments[random.between(0, static_cast<int>(moments.size()) - 1)];
    moment.track.engine = "search";
    if (!moment.track.left.empty()) moment.track.left[0].starts = random.between(0, 3);
    // The second run has split what the first left, and the third goes on from part of that.
    for (int again = 0; again < 2; ++again) {
      resumed += moment.track.left.size() > 1 ? 1 : 0;
      moments.clear();
      EXPECT_EQ(follow(rules, unit, {{&search_engine(), {}}}, &moment, moments), expected);
      if (!moments.empty()) moment = moments[moments.size() / 2];
    }
  }
  EXPECT_GT(resumed, scaled(100) / 10);
}

}  // namespace
}  // namespace enprise::testing
