#include "solve/race.hpp"

#include <fmt/core.h>

#include <deque>
#include <new>
#include <thread>
#include <utility>

#include "reduce/split.hpp"
#include "solve/runner.hpp"
#include "solve/tracks.hpp"

namespace enprise {

Race::Race(Session& session, const Task& task, Standing* standing, Sink sink)
    : session_(session),
      task_(task),
      standing_(standing),
      sink_([this, sink = std::move(sink)](std::span<const Pick> picks) {
        has_listed_ = true;
        sink(picks);
      }),
      fixed_goal_(task.value.value_or(lenient_goal(task.rules))),
      scheduler_(session.threads) {}

const SetModel* Race::sets(Errand& errand) {
  // No turn is given up while building: another engine might then wait here holding the core.
  const std::lock_guard lock(model_mutex_);
  const SetModel* whole = session_.whole_model([this](std::int64_t /*nanoseconds*/) {
    if (session_.halt.load(std::memory_order_relaxed) != 0) throw Halted{};
  });
  if (whole == nullptr || errand.task.is_whole()) return whole;
  // Engines that are on the race's own task share its model.
  Errand& owner = errand.task.restriction == task_.restriction ? errand_ : errand;
  if (!owner.narrowed_model) owner.narrowed_model = narrowed(owner.task, *whole);
  return &*owner.narrowed_model;
}

std::optional<Bid> Race::ask(const Engine& engine, bool nominal) {
  if (!engine.takes_form_of(task_)) return std::nullopt;
  Lane lane({&engine, {}});
  Runner runner(*this, lane, errand_, nullptr);
  runner.nominal = nominal;
  try {
    return engine.bid(task_, runner);
  } catch (const GaveWay& reason) {
    excuse_ = reason.why;
    return std::nullopt;
  } catch (const Halted&) {
    throw Stopped{};
  }
}

bool Race::run(const std::vector<Entrant>& entrants) {
  std::deque<Lane> lanes;
  std::deque<Scheduler::Ticket> tickets;
  std::vector<Scheduler::Ticket*> started;
  provers_ = 0;
  for (const Entrant& entrant : entrants) {
    tickets.emplace_back(lanes.emplace_back(entrant).account);
    if (!entrant.bid.heuristic) ++provers_;
  }
  {
    std::vector<std::jthread> others;
    try {
      started.push_back(&tickets[0]);
      for (std::size_t i = 1; i < lanes.size(); ++i) {
        others.emplace_back([&, i] { drive(lanes[i], tickets[i]); });
        started.push_back(&tickets[i]);
      }
    } catch (const std::system_error&) {
      session_.stop("the system refused another thread");
    }
    scheduler_.enqueue(started);
    drive(lanes[0], tickets[0]);
  }
  session_.halt &= ~Session::race_over;
  if (fault_) std::rethrow_exception(fault_);
  if (!winner_.empty()) return true;
  session_.poll()(0);
  return false;
}

void Race::drive(Lane& lane, Scheduler::Ticket& ticket) {
  scheduler_.await(ticket);
  std::optional<std::string> excuse;
  try {
    Runner runner(*this, lane, errand_, &ticket);
    runner.tick(0);
    Tally tally;
    if (task_.goal == Goal::count) tally = lane.engine.count(task_, runner);
    if (task_.goal == Goal::list) lane.engine.list(task_, runner, sink_);
    if (task_.goal == Goal::optimise) {
      const bool is_heuristic = lane.account.bid.heuristic;
      if (tracks_ == nullptr || is_heuristic) {
        lane.engine.optimise(task_, runner);
      } else {
        follow_track(lane, ticket, runner);
      }
      if (is_heuristic) throw GaveWay{"it has nothing more to try"};
      standing_->close();
    }
    finish(lane, std::move(tally));
  } catch (const Halted&) {
    // Another engine has finished, or a limit was reached.
  } catch (const GaveWay& reason) {
    excuse = reason.why;
  } catch (const std::bad_alloc&) {
    excuse = "the memory limit was reached";
  } catch (...) {
    const std::lock_guard lock(mutex_);
    if (!fault_) fault_ = std::current_exception();
    session_.halt |= Session::race_over;
  }
  if (excuse) {
    session_.log(fmt::format("{} gave way: {}", lane.engine.name(), *excuse));
    const std::lock_guard lock(mutex_);
    if (!lane.account.bid.heuristic) {
      excuse_ = *excuse;
      // Heuristics alone would run on for ever.
      if (--provers_ == 0) session_.halt |= Session::race_over;
    }
  }
  scheduler_.leave(ticket);
}

void Race::follow_track(Lane& lane, Scheduler::Ticket& ticket, Run& run) {
  const auto split = [&](const Task& task, std::size_t wanted) {
    Errand errand{task, standing_};
    const SetModel* model = sets(errand);
    return model != nullptr ? split_by_squares(task, *model, wanted, run.poll())
                            : std::vector{Unit{{task.restriction.forced}}};
  };
  tracks_->follow(lane.engine, split, [&](const Task& task, Standing& standing, Keeper& keeper) {
    Errand errand{task, &standing, &keeper};
    Runner runner(*this, lane, errand, &ticket);
    try {
      if (&standing != standing_) {
        runner.tick(Scheduler::turn_nanoseconds + 1);  // Or many small ones would be one long turn.
        if (!lane.engine.takes_form_of(task) || !lane.engine.bid(task, runner)) {
          throw GaveWay{"it cannot take one of its subproblems"};
        }
      }
      lane.engine.optimise(task, runner);
    } catch (const Halted&) {
      if (!standing.is_closed()) throw;
    }
  });
}

void Race::finish(const Lane& lane, Tally tally) {
  const std::lock_guard lock(mutex_);
  if (!winner_.empty()) return;
  winner_ = lane.engine.name();
  tally_ = std::move(tally);
  session_.halt |= Session::race_over;
}

}  // namespace enprise
