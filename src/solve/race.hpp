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
  /// Runs them side by side until one finishes the task; false if all gave way.
  /// Throws Stopped at a limit.
  bool run(const std::vector<Entrant>& entrants);

  const Task& task() const { return task_; }
  const Tally& tally() const { return tally_; }
  const std::string& winner() const { return winner_; }
  /// Why the last engine gave way.
  const std::string& excuse() const { return excuse_; }
  const SetModel* sets();

 private:
  class Runner;
  struct Lane;

  void drive(Lane& lane, Scheduler::Ticket& ticket);
  void finish(const Lane& lane, Tally tally = {});

  Session& session_;
  const Task& task_;
  Standing* standing_;
  Sink sink_;
  std::atomic<Value> fixed_goal_;
  Scheduler scheduler_;
  std::atomic<std::int64_t> work_left_ = INT64_MAX;

  std::mutex model_mutex_;
  std::optional<SetModel> narrowed_model_;

  std::mutex mutex_;
  std::string winner_;
  std::string excuse_;
  Tally tally_;
  std::exception_ptr fault_;
  std::vector<const Lane*> provers_;  // those that have not given way
};

}  // namespace enprise
