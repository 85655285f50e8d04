#pragma once

#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engines/run.hpp"
#include "engines/tally.hpp"

namespace enprise {

/// An engine's claim on a task. The planner asks engines in the order of the registry. The first
/// ideal one runs alone; failing that all bidders race, sharing the cores by their `share`.
struct Bid {
  /// Certain to finish, and about as fast as anything could be.
  static constexpr double ideal = std::numeric_limits<double>::infinity();
  static constexpr double good = 1;
  static constexpr double fair = 0.2;
  static constexpr double poor = 0.03;
  /// Runs only when asked for by name, or when no other prover is left.
  static constexpr double fallback = 0;

  double share = good;
  std::string why;  ///< the structure that it relies on, for `--verbose`
  /// It finds placements but proves nothing. Its share fades while it finds no better one.
  bool heuristic = false;
};

/// What it costs an engine to do a task as units that fix its first squares.
enum class Splitting {
  /// Little more than the whole.
  cheap,
  /// Much more, though each is quicker than the whole: only worth it for shards.
  costly,
  /// The same; but it tells a Keeper nothing, so there is no other headway between frequent stops.
  last_resort,
  /// Each takes about as long as the whole.
  useless,
  /// The same; but a count modulo one word takes less time and far less memory.
  by_moduli,
};

/// Receives one placement. Call it from one thread at a time; it throws Halted to end the list.
using Sink = std::function<void(std::span<const Pick>)>;

/// One method. It has no state, and overrides the goals for which it bids. An engine that finds it
/// cannot finish, as every heuristic does in the end, throws GaveWay.
class Engine {
 public:
  virtual ~Engine() = default;

  virtual std::string_view name() const = 0;
  /// Whether it honours a task's `restriction` and `fixed_by`, as anything that works from
  /// `Run::sets()` does. If not, it is only asked about whole tasks.
  virtual bool takes_narrowed_tasks() const { return false; }
  /// Whether it also honours the rules on lines, which `Run::sets()` leaves out.
  virtual bool takes_line_rules() const { return false; }
  bool takes_form_of(const Task& task) const {
    return task.is_whole() ||
           (takes_narrowed_tasks() && (task.restriction.lines.empty() || takes_line_rules()));
  }
  /// Null if it cannot do the task exactly. It must be quick: every solve asks.
  virtual std::optional<Bid> bid(const Task& task, Run& run) const = 0;

  /// Offers placements. Returning proves that none reaches `run.goal()`.
  virtual void optimise(const Task& /*task*/, Run& /*run*/) const { throw GaveWay{"not its job"}; }
  virtual Tally count(const Task& /*task*/, Run& /*run*/) const { throw GaveWay{"not its job"}; }
  virtual void list(const Task& /*task*/, Run& /*run*/, const Sink& /*sink*/) const {
    throw GaveWay{"not its job"};
  }

  /// Units that make up a whole task, and that this engine does at full speed; about `wanted` of
  /// them, and at least enough to deal evenly to the shards. They depend on the arguments alone.
  /// Empty if it has no way of its own.
  virtual std::vector<Unit> split(const Task& /*task*/, std::size_t /*wanted*/,
                                  int /*shards*/) const {
    return {};
  }
  virtual Splitting splitting(const Task& /*task*/) const {
    return takes_narrowed_tasks() ? Splitting::costly : Splitting::useless;
  }
  /// Whether it tells a Keeper what is left of an optimisation, so that even a cheap split is not
  /// worth making.
  virtual bool keeps_its_place(const Task& /*task*/) const { return false; }
};

/// The one instance of an engine.
template <class Method>
const Engine& instance() {
  static const Method method;
  return method;
}

}  // namespace enprise
