#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "engines/branch/explorer.hpp"
#include "engines/branch/first_order.hpp"
#include "reduce/improver.hpp"
#include "reduce/remains.hpp"

namespace enprise::branch {

using Job = std::function<void(Meter&)>;
/// Finds the symmetries of a part, when they turn out to be needed.
using FindSymmetries = std::function<std::vector<std::vector<int>>(const Part&, const Poll&)>;

/// Brings one part's best choice and bound together, a round at a time.
class Prover {
 public:
  /// Without `in_passes` it searches once, for anything of interest.
  Prover(Ledger& ledger, int number, const Part& part, bool in_passes)
      : ledger_(ledger), number_(number), part_(part), in_passes_(in_passes) {}

  /// Between rounds, adds jobs that may run side by side, each for about `budget` nanoseconds.
  /// It adds none once the part is settled, or is found too large to search.
  void plan(std::int64_t budget, const FindSymmetries& find_symmetries, Run& run,
            std::vector<Job>& jobs);

  /// Between rounds, while this is the only part that is not settled: the nodes that the present
  /// pass has yet to search. Null before the first pass.
  std::optional<Remainder> remainder(const Kernel& kernel, const SetModel& model,
                                     const Run& run) const;

 private:
  void bound_root(Meter& meter);
  /// Takes turns at cuts and local search until the bound stalls.
  void cut_root(Meter& meter);
  void bound_by_first_order(Meter& meter);
  void improve(std::int64_t nanoseconds, Meter& meter);
  /// Each pass looks only a step beyond the bound, so the bound rises as the search goes on.
  void next_pass(Run& run);
  void share_out(std::size_t explorers);
  void release();

  Ledger& ledger_;
  const int number_;
  const Part& part_;
  const bool in_passes_;
  std::unique_ptr<Improver> improver_;
  std::unique_ptr<Quest> quest_;
  std::unique_ptr<FirstOrder> first_order_;  ///< instead of a root, for a large part
  std::unique_ptr<Node> root_;
  std::vector<std::unique_ptr<Explorer>> explorers_;
  Value step_ = 0;
  std::int64_t nodes_before_pass_ = 0;
  std::int64_t rounds_ = 0;
};

}  // namespace enprise::branch
