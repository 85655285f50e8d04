#pragma once

#include <functional>
#include <vector>

#include "engines/engine.hpp"
#include "solve/standing.hpp"
#include "solve/unit_keeper.hpp"
#include "stored/ledger.hpp"

namespace enprise {

/// Lets each of the engines that race on a unit of an optimisation keep its own subproblems, since
/// those that suit one can slow another tenfold. The first to finish its own has finished the unit.
class Tracks {
 public:
  /// Searches the whole of a task, or until its standing is closed.
  using Search = std::function<void(const Task&, Standing&, Keeper&)>;
  /// Splits a task by its first squares, into about so many units.
  using Split = std::function<std::vector<Unit>(const Task&, std::size_t)>;

  /// If `is_coarse`, engines for which that is cheap begin by splitting the unit.
  Tracks(Work unit, Standing& standing, bool is_coarse, const Shelf& shelf,
         std::function<void(Track)> note);

  /// Takes the engine through all that it has left. Each engine calls it once, on its own thread.
  void follow(const Engine& engine, const Split& split, const Search& search) const;

 private:
  std::vector<Work> first_track(const Engine& engine, const Split& split) const;
  std::vector<Work> split_up(const Work& work, std::size_t wanted, const Split& split) const;
  Task task_of(const Work& work) const;

  const Work unit_;
  Standing& standing_;
  const bool is_coarse_;
  const Shelf& shelf_;
  const std::function<void(Track)> note_;
};

}  // namespace enprise
