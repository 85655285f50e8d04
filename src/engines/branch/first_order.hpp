#pragma once

#include <vector>

#include "engines/branch/certificate.hpp"
#include "engines/branch/meter.hpp"

namespace enprise::branch {

/// Bounds a programme too large for a tableau, in time and memory linear in its terms for each
/// step: the primal-dual hybrid gradient method with diagonal step sizes (Pock and Chambolle,
/// 2011), restarted from its average.
class FirstOrder {
 public:
  FirstOrder(const Program& program, Meter& meter);

  /// Takes more steps than last time, and returns a true bound in the programme's units.
  Value advance(Meter& meter);
  bool has_stalled() const { return stalls_ >= 2; }

 private:
  void step(Meter& meter);

  const Program& program_;
  Lease lease_;
  double scale_ = 0;  ///< the mean size of a cost
  std::vector<double> values_;
  std::vector<double> step_sizes_;
  std::vector<double> pulls_;  ///< of the inequalities on each variable
  std::vector<double> ahead_;
  std::vector<double> duals_;
  int steps_ = 16;
  int stalls_ = 0;
  Value bound_ = program_.least_cost;
};

}  // namespace enprise::branch
