#pragma once

#include "engines/frontier/sweep.hpp"
#include "engines/keeper.hpp"

namespace enprise::frontier {

/// Keeps the layer of a counting sweep as a table of subproblems, and takes it up again.
class Bookmark {
 public:
  /// A count sweeps each of `plans` in turn, a leg each; if it has `scores`, it must end with them.
  /// Looks for a table that an earlier run kept, and that is a layer of one of the legs.
  Bookmark(const SetModel& model, std::vector<const Plan*> plans, std::vector<Value> scores,
           Keeper* keeper);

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

  const SetModel& model_;
  const std::vector<const Plan*> plans_;
  const std::vector<Value> scores_;
  Keeper* const keeper_;
  const std::optional<Place> kept_ = find_kept();
};

}  // namespace enprise::frontier
