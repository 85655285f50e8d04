#pragma once

#include <string>

#include "engines/engine.hpp"
#include "solve/standing.hpp"

namespace enprise {

/// Gets tasks done by choosing engines for them. Each call finishes its task or throws Stopped.
class Planner {
 public:
  explicit Planner(Session& session) : session_(session) {}

  /// Leaves `standing` closed.
  void optimise(const Task& task, Standing& standing);
  Tally count(const Task& task);
  void list(const Task& task, const Sink& sink);

  /// The engine that finished the last whole task, or else any task, or else that was tried first.
  const std::string& engine() const { return engine_; }

 private:
  Tally carry_out(const Task& task, Standing* standing, const Sink& sink);

  Session& session_;
  std::string engine_;
  bool engine_did_whole_task_ = false;
};

}  // namespace enprise
