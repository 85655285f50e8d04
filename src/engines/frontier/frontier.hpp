#pragma once

#include "engines/engine.hpp"
#include "engines/frontier/states.hpp"

namespace enprise::frontier {

class Frontier : public Engine {
 public:
  explicit Frontier(Scale scale = {}) : scale_(scale) {}

  std::string_view name() const override { return "frontier"; }
  bool takes_narrowed_tasks() const override { return true; }
  /// A sweep soon forgets its first squares, unless bounds or a torus bring them back.
  Splitting splitting(const Task& task) const override {
    const bool forgets =
        !has_scores(task) && task.goal == Goal::count && task.rules.geometry.wrap != Wrap::torus;
    return forgets ? Splitting::by_moduli : Splitting::costly;
  }
  std::optional<Bid> bid(const Task& task, Run& run) const override;
  void optimise(const Task& task, Run& run) const override;
  Tally count(const Task& task, Run& run) const override;
  void list(const Task& task, Run& run, const Sink& sink) const override;

 private:
  Scale scale_;
};

}  // namespace enprise::frontier
