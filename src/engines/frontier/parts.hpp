#pragma once

#include <deque>

#include "engines/engine.hpp"
#include "engines/frontier/beam_mark.hpp"
#include "engines/frontier/bookmark.hpp"
#include "engines/frontier/pilot.hpp"

namespace enprise::frontier {

/// A task as independent parts, whose scores add and whose counts multiply.
class Parts {
 public:
  Parts(const Task& task, const SetModel& model, std::vector<Plan> plans, Scale scale, Run& run);

  /// Finds each part's best score, by beams that widen until one drops nothing; when optimising,
  /// it offers and proves on the way. False if the parts turn out unable to reach the run's goal.
  bool optimise();
  /// Before a count or list: picks that no placement of the task's value holds, where finding them
  /// pays.
  std::vector<Pick> unused_picks();
  /// `unused` are those that its model was spared.
  Tally count(std::vector<Pick> unused);
  /// For a task with a value and no army.
  void list(const Sink& sink);

 private:
  struct Part {
    Part(const Task& task, const SetModel& model, Plan plan, Scale scale, Run& run);

    const Plan plan;
    Pilot pilot;
    Value bound;
    std::optional<Value> best;
    std::vector<int> chosen;
  };

  /// Before a count or list: false if no placement has the task's value.
  bool find_floors();
  /// The least score of the part with which the whole can reach the goal.
  Value floor_of(const Part& part) const;
  std::vector<const Plan*> plans() const;
  std::vector<Beam::Region> regions() const;
  void take_up(const std::vector<Beam::Region>& regions);
  void search(std::size_t number, std::size_t width, BeamMark& mark);
  void report(bool improved);
  Bookmark bookmark(Bookmark::Of of, Keeper* keeper) const;
  void survey(std::size_t leg, const Bookmark& mark, TableNotes& so_far);
  Tally count(std::size_t leg, const Bookmark& mark, const TableNotes& so_far);

  const Task& task_;
  const SetModel& model_;
  Run& run_;
  Value base_score_;
  double total_cost_ = 0;
  std::deque<Part> parts_;
};

}  // namespace enprise::frontier
