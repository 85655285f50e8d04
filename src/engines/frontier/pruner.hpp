#pragma once

#include "engines/frontier/sieve.hpp"
#include "engines/frontier/sweep.hpp"

namespace enprise::frontier {

/// Steers sweeps of one plan, sifting their layers where that pays. It solves no linear programme
/// until a layer grows large.
class Pruner {
 public:
  Pruner(const Task& task, const SetModel& model, const Plan& plan, Run& run)
      : task_(task), model_(model), plan_(plan), run_(run) {}

  /// Whether the task has bounds worth computing.
  static bool applies(const Task& task);

  /// Begins a sweep that keeps about `width` states a layer. If `any_image`, it may lose placements
  /// as long as it keeps one of their images under the task's symmetries.
  void start(std::size_t width, bool any_image);
  /// Takes the sweep one stretch further. `floor` may rise from call to call.
  void advance(Sweep& sweep, Value floor);

  /// No placement that was dropped for want of width scores more; null if none was.
  std::optional<Value> dropped() const { return dropped_; }
  /// No placement scores more.
  Value bound() const;
  /// A beam narrower than this spends its time on bounds rather than states.
  std::size_t least_width() const;

 private:
  void sift(Sweep& sweep, Value floor);
  void prepare_half();

  const Task& task_;
  const SetModel& model_;
  const Plan& plan_;
  Run& run_;
  std::optional<Sieve> whole_;
  std::optional<Sieve> half_;
  std::optional<std::size_t> half_until_;  ///< the last position at which `half_` holds

  std::size_t width_ = any_width;
  bool any_image_ = false;
  std::optional<Value> dropped_;
  int idle_sifts_ = 0;  ///< in a row, that dropped next to nothing
  std::size_t resting_until_ = 0;
};

}  // namespace enprise::frontier
