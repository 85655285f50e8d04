#pragma once

#include <string>

#include "solve/race.hpp"

namespace enprise {

/// Gets tasks done by choosing engines for them. Each call finishes its task or throws Stopped.
class Planner {
 public:
  explicit Planner(Session& session) : session_(session) {}

  /// Leaves `standing` closed.
  void optimise(const Task& task, Standing& standing, const Tracks* tracks = nullptr);
  /// The same, but it gives up quietly after this much work.
  void probe(const Task& task, Standing& standing, std::int64_t nanoseconds);
  Tally count(const Task& task, Keeper* keeper);
  void list(const Task& task, const Sink& sink);

  /// A whole task as about `wanted` units, or fewer where they cost much; the same whatever the
  /// machine, threads and `--engine`.
  std::vector<Unit> split(const Task& task, std::size_t wanted, int shards);

  /// The engine that finished the last whole task, or else any task, or else that was tried first.
  const std::string& engine() const { return engine_; }

 private:
  /// False if every engine gave way, or the race's work is spent.
  bool attempt(Race& race);
  Tally carry_out(Race& race);

  Session& session_;
  std::string engine_;
  bool engine_did_whole_task_ = false;
};

}  // namespace enprise
