#pragma once

#include "engines/frontier/sweep.hpp"
#include "engines/keeper.hpp"

namespace enprise::frontier {

/// Keeps the layer of a counting sweep as a table of subproblems, and takes it up again.
class Bookmark {
 public:
  /// One of the sweeps that a count makes in turn, and the score with which it must end.
  struct Leg {
    const Plan* plan;
    std::optional<Value> score;
  };

  /// Looks for a table that an earlier run kept, and that is a layer of one of these legs.
  Bookmark(const Task& task, const SetModel& model, std::vector<Leg> legs, Keeper* keeper);

  /// The first leg that is still to do, and the product of the counts of those before it.
  std::size_t first_leg() const { return kept_ ? kept_->leg : 0; }
  mpz_class factor() const { return kept_ ? kept_->size.factor : 1; }
  /// Moves a fresh sweep of a leg to where the earlier run had got.
  void resume(std::size_t leg, Sweep& sweep) const;

  void keep_if_due(std::size_t leg, const mpz_class& factor, Sweep& sweep) const;

 private:
  struct Place {
    std::size_t leg;
    std::size_t position;
    TableSize size;
  };

  std::optional<Place> find_kept() const;
  TableHeading heading(std::size_t leg, std::size_t position) const;

  const Task& task_;
  const SetModel& model_;
  const std::vector<Leg> legs_;
  Keeper* const keeper_;
  const std::optional<Place> kept_ = find_kept();
};

}  // namespace enprise::frontier
