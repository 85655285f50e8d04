#include "engines/branch/first_order.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace enprise::branch {

FirstOrder::FirstOrder(const Program& program, Meter& meter)
    : program_(program),
      lease_(meter.run.reserve(64 * (program.costs.size() + program.inequalities.size()))),
      scale_(std::max(
          1.0, static_cast<double>(program.most_cost - program.least_cost) / program.size())),
      values_(program.size()),
      step_sizes_(program.size()),
      pulls_(program.size()),
      ahead_(program.size()),
      duals_(program.inequalities.size()) {
  // Every factor is 1 or -1, so counting the terms gives the step sizes.
  for (const Inequality& inequality : program.inequalities) {
    for (const Term term : inequality.terms) ++step_sizes_[term.variable];
    meter.tick(5 + std::ssize(inequality.terms));
  }
  for (double& size : step_sizes_) size = 1 / (std::max(size, 1.0) * scale_);
}

void FirstOrder::step(Meter& meter) {
  for (int v = 0; v < values_.size(); ++v) {
    const double slope = static_cast<double>(program_.costs[v]) - std::exchange(pulls_[v], 0);
    const double moved = std::clamp(values_[v] - step_sizes_[v] * slope, 0.0, 1.0);
    ahead_[v] = 2 * moved - std::exchange(values_[v], moved);
  }
  for (std::size_t i = 0; i < duals_.size(); ++i) {
    const Inequality& inequality = program_.inequalities[i];
    const auto terms = std::max<std::int64_t>(1, std::ssize(inequality.terms));
    const double dual = duals_[i] - inequality.slack(ahead_) * scale_ / static_cast<double>(terms);
    duals_[i] = std::max(dual, 0.0);
    meter.tick(5 + 2 * terms);
    if (dual <= 0) continue;
    for (const Term term : inequality.terms) pulls_[term.variable] += dual * term.factor;
  }
}

Value FirstOrder::advance(Meter& meter) {
  steps_ += steps_ / 2;
  const std::array iterates{&values_, &pulls_, &duals_};
  std::array<std::vector<double>, 3> means;
  for (int i = 0; i < 3; ++i) means[i].resize(iterates[i]->size());
  const double share = 1.0 / steps_;
  for (int s = 0; s < steps_; ++s) {
    step(meter);
    for (int i = 0; i < 3; ++i) {
      for (std::size_t j = 0; j < means[i].size(); ++j) means[i][j] += share * (*iterates[i])[j];
    }
  }
  for (int i = 0; i < 3; ++i) iterates[i]->swap(means[i]);

  std::vector<Multiplier> multipliers;
  for (std::size_t i = 0; i < duals_.size(); ++i) {
    multipliers.push_back({&program_.inequalities[i], duals_[i]});
  }
  Certificate certificate(program_);
  meter.tick(certificate.derive(multipliers, std::vector(values_.size(), Setting::open)));
  const Value rise = certificate.bound() - bound_;
  stalls_ = steps_ > 500 && rise <= std::abs(bound_) / 100'000 ? stalls_ + 1 : 0;
  return bound_ = std::max(bound_, certificate.bound());
}

}  // namespace enprise::branch
