#pragma once

#include <optional>
#include <vector>

#include "engines/rooks/plan.hpp"
#include "engines/tally.hpp"

namespace enprise::rooks {

/// A count as the product of those of its graphs, each by the method that suits it best.
class Census {
 public:
  /// Packings of an empty board.
  Census(const Task& task, std::vector<Heights> boards);
  /// The lattice must outlive it.
  Census(const Task& task, const Lattice& lattice, const Poll& poll);

  /// Infinite if some graph is too large for every method.
  double nanoseconds() const;
  Tally tally(Run& run) const;

 private:
  struct Part {
    const Graph* graph = nullptr;
    std::optional<Heights> heights;
    std::optional<Plan> plan;  ///< with neither, Glynn's formula
    int capacity = 0;
    Wanted wanted;
    double nanoseconds = 0;
  };

  void share_out_the_pieces();
  void choose_method(Part& part, const Lattice* lattice, const Poll& poll) const;

  const Task& task_;
  Rule rule_;
  bool contradictory_ = false;
  /// The pieces that are not forced, if the task names a number.
  std::optional<std::int64_t> pieces_;
  std::vector<Part> parts_;
};

}  // namespace enprise::rooks
