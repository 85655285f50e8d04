#pragma once

#include <atomic>
#include <exception>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "solve/scheduler.hpp"
#include "solve/standing.hpp"

namespace enprise {

class Tracks;

struct Entrant {
  const Engine* engine;
  Bid bid;
};

/// One task, and what the engines working on it share.
class Race {
 public:
  /// `standing` is for optimising, and `sink` for listing.
  Race(Session& session, const Task& task, Standing* standing, Sink sink = {});

  /// Asks for a bid; if `nominal`, the one it would make on any machine.
  std::optional<Bid> ask(const Engine& engine, bool nominal = false);
  /// Ends the race once the engines have worked this long between them.
  void limit_work(std::int64_t nanoseconds) { work_left_ = nanoseconds; }
  bool is_spent() const { return work_left_ < 0; }
  /// Under a checkpoint: one keeper for the task, or a track for each engine that proves.
  void keep_with(Keeper* keeper) { errand_.keeper = keeper; }
  void keep_with(const Tracks* tracks) { tracks_ = tracks; }
  /// Runs them side by side until one finishes the task; false if all gave way.
  /// Throws Stopped at a limit.
  bool run(const std::vector<Entrant>& entrants);

  const Task& task() const { return task_; }
  const Tally& tally() const { return tally_; }
  const std::string& winner() const { return winner_; }
  /// Why the last engine gave way.
  const std::string& excuse() const { return excuse_; }
  /// No other engine may take over then, or the output would repeat.
  bool has_listed() const { return has_listed_; }

 private:
  class Runner;
  struct Lane;
  /// What an engine is working on: the race's task, or a subproblem of its track.
  struct Errand {
    const Task& task;
    Standing* standing;
    Keeper* keeper = nullptr;
    std::optional<SetModel> narrowed_model;
  };

  const SetModel* sets(Errand& errand);
  void drive(Lane& lane, Scheduler::Ticket& ticket);
  void follow_track(Lane& lane, Scheduler::Ticket& ticket, Run& run);
  void finish(const Lane& lane, Tally tally = {});

  Session& session_;
  const Task& task_;
  Standing* standing_;
  Errand errand_{task_, standing_};
  const Tracks* tracks_ = nullptr;
  Sink sink_;
  bool has_listed_ = false;
  std::atomic<Value> fixed_goal_;
  Scheduler scheduler_;
  std::atomic<std::int64_t> work_left_ = INT64_MAX;

  std::mutex model_mutex_;

  std::mutex mutex_;
  std::string winner_;
  std::string excuse_;
  Tally tally_;
  std::exception_ptr fault_;
  int provers_ = 0;  // that have not given way
};

}  // namespace enprise
