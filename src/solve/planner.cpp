#include "solve/planner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "enprise/error.hpp"
#include "reduce/moduli.hpp"
#include "reduce/split.hpp"
#include "solve/options.hpp"
#include "solve/race.hpp"
#include "solve/registry.hpp"

namespace enprise {
namespace {

bool proves(const Entrant& entrant) { return !entrant.bid.heuristic; }

const char* verb(Goal goal) {
  return std::array{"optimise", "count", "list"}.at(static_cast<std::size_t>(goal));
}

/// The engines to try on one task, a round at a time; a round follows when all have given way.
class Rounds {
 public:
  Rounds(Race& race, const Options& options)
      : race_(race), options_(options), wanted_(options.engine) {}

  std::vector<Entrant> next() {
    if (std::exchange(first_, false) && !wanted_.empty()) {
      for (const Engine* engine : engines()) {
        if (engine->name() != wanted_) continue;
        require_it_takes_the_unit(*engine);
        if (const auto bid = race_.ask(*engine)) {
          asked_ = engines().size();
          return {{engine, *bid}};
        }
      }
      // Steps on the way to the answer, such as the optimum before a count, may go to others.
      if (race_.task().is_whole() && race_.task().goal == main_goal(options_)) {
        if (!race_.excuse().empty()) return {};
        throw InputError(fmt::format("the {} engine cannot {} this problem; leave out --engine",
                                     wanted_, verb(race_.task().goal)));
      }
    }
    while (asked_ < engines().size()) {
      const Engine* engine = engines()[asked_++];
      const auto bid = race_.ask(*engine);
      if (!bid) continue;
      if (bid->share == Bid::ideal) return {{engine, *bid}};
      waiting_.push_back({engine, *bid});
    }
    return next_race();
  }

 private:
  /// Someone who forces an engine to confirm an answer must not get the usual one unawares.
  void require_it_takes_the_unit(const Engine& engine) const {
    const Task& task = race_.task();
    if (task.fixed_by || task.goal != main_goal(options_) || engine.takes_form_of(task)) return;
    throw InputError(
        fmt::format("the {} engine cannot do this problem in units; leave out --engine, or "
                    "--checkpoint and --shard",
                    wanted_));
  }

  std::vector<Entrant> next_race() {
    std::stable_sort(waiting_.begin(), waiting_.end(),
                     [](const Entrant& a, const Entrant& b) { return a.bid.share > b.bid.share; });
    // A list cannot be raced: its output would repeat.
    const bool alone = race_.task().goal == Goal::list;
    std::vector<Entrant> round;
    std::vector<Entrant> later;
    for (const Entrant& entrant : waiting_) {
      const bool has_prover = std::any_of(round.begin(), round.end(), proves);
      const bool waits = has_prover && (alone || entrant.bid.share == Bid::fallback);
      (waits ? later : round).push_back(entrant);
    }
    waiting_ = std::move(later);
    return round;
  }

  Race& race_;
  const Options& options_;
  const std::string& wanted_;
  bool first_ = true;
  std::size_t asked_ = 0;
  std::vector<Entrant> waiting_;
};

}  // namespace

void Planner::optimise(const Task& task, Standing& standing, const Tracks* tracks) {
  if (standing.is_closed()) return;
  Race race(session_, task, &standing);
  race.keep_with(tracks);
  carry_out(race);
}

void Planner::probe(const Task& task, Standing& standing, std::int64_t nanoseconds) {
  if (standing.is_closed()) return;
  Race race(session_, task, &standing);
  race.limit_work(nanoseconds);
  attempt(race);
}

std::vector<Unit> Planner::split(const Task& task, std::size_t wanted, int shards) {
  Race race(session_, task, nullptr);
  std::optional<Entrant> favourite;
  for (const Engine* engine : engines()) {
    const auto bid = race.ask(*engine, true);
    if (!bid || bid->heuristic || (favourite && bid->share <= favourite->bid.share)) continue;
    favourite = {engine, *bid};
    if (bid->share == Bid::ideal) break;
  }
  if (!favourite) return {Unit{}};
  std::vector<Unit> units = favourite->engine->split(task, wanted, shards);
  if (!units.empty()) return units;
  // Engines that race would not agree on a split, so each makes its own: see Tracks.
  if (task.goal == Goal::optimise && shards == 1) return {Unit{}};
  const Splitting splitting = favourite->engine->splitting(task);
  const Poll poll = session_.poll();
  const SetModel* model = splitting == Splitting::useless ? nullptr : session_.whole_model(poll);
  if (model == nullptr) return {Unit{}};
  if (splitting != Splitting::by_moduli) {
    return split_by_squares(task, *model, splitting == Splitting::cheap ? wanted : shards, poll);
  }
  // With more than two residues each, the shards would be slower than the whole.
  if (shards > 1 && session_.options.modulus == 0) {
    units = split_by_moduli(task.rules, *model, std::size_t{2} * shards, poll);
  }
  return units.empty() ? std::vector{Unit{}} : units;
}

Tally Planner::count(const Task& task, Keeper* keeper) {
  Race race(session_, task, nullptr);
  race.keep_with(keeper);
  return carry_out(race);
}

void Planner::list(const Task& task, const Sink& sink) {
  Race race(session_, task, nullptr, sink);
  carry_out(race);
}

Tally Planner::carry_out(Race& race) {
  if (attempt(race)) return race.tally();
  session_.stop(race.excuse().empty() ? "the problem is too large for every engine"
                                      : race.excuse());
  throw Stopped{};
}

bool Planner::attempt(Race& race) {
  const Task& task = race.task();
  Rounds rounds(race, session_.options);
  while (!race.has_listed() && !race.is_spent()) {
    const std::vector<Entrant> entrants = rounds.next();
    if (entrants.empty()) break;
    if (engine_.empty()) engine_ = entrants[0].engine->name();
    for (const Entrant& entrant : entrants) {
      session_.log(fmt::format("to {}, {}{}: {}", verb(task.goal),
                               entrants.size() > 1 ? "racing " : "", entrant.engine->name(),
                               entrant.bid.why));
    }
    if (!race.run(entrants)) continue;
    session_.log(fmt::format("{} finished at {:.3f} s", race.winner(), session_.seconds()));
    if (task.is_whole() || !engine_did_whole_task_) engine_ = race.winner();
    engine_did_whole_task_ = engine_did_whole_task_ || task.is_whole();
    return true;
  }
  return false;
}

}  // namespace enprise
