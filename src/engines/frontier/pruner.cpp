#include "engines/frontier/pruner.hpp"

#include <algorithm>
#include <cmath>

namespace enprise::frontier {
namespace {

Value rounded_down(double bound) {
  return static_cast<Value>(std::floor(std::clamp(bound, -1e17, 1e17)));
}

}  // namespace

bool Pruner::applies(const Task& task) {
  const bool any_size = task.goal != Goal::optimise && !task.value;
  return !any_size && task.rules.question != Question::peace && !task.rules.problem.fewest;
}

void Pruner::start(std::size_t width, bool any_image) {
  width_ = applies(task_) ? width : any_width;
  any_image_ = any_image;
  dropped_.reset();
  idle_sifts_ = 0;
  resting_until_ = 0;
  if (whole_) whole_->restart();
  if (half_) half_->restart();
}

std::size_t Pruner::least_width() const { return std::max<std::size_t>(500, plan_.steps.size()); }

Value Pruner::bound() const {
  return whole_ ? std::min(plan_.most_gain, rounded_down(whole_->root_bound())) : plan_.most_gain;
}

void Pruner::advance(Sweep& sweep, Value floor) {
  const std::size_t states = sweep.layer().size();
  const bool sifting = applies(task_) && (idle_sifts_ < 2 || states * 16 > width_);
  // A short stretch grows few states that the sieve will only drop; a long one saves on dealing.
  const Word paths = !sifting ? Sweep::most_paths : states < 1500 ? 16 : 4;
  sweep.advance(plan_.steps.size(), paths, floor);
  const std::size_t grown = sweep.layer().size();
  if (!applies(task_) || sweep.is_over() || grown <= least_width()) return;
  if (sweep.position() < resting_until_ && grown <= width_) return;
  sift(sweep, floor);
  idle_sifts_ = sweep.layer().size() > grown - grown / 16 ? idle_sifts_ + 1 : 0;
  resting_until_ = sweep.position() + (idle_sifts_ < 2 ? 0 : idle_sifts_ * idle_sifts_);
}

void Pruner::sift(Sweep& sweep, Value floor) {
  if (!whole_) whole_.emplace(plan_, Relaxation(task_, model_, plan_, run_), run_);
  if (any_image_ && !half_until_) prepare_half();
  const bool halved = any_image_ && half_ && sweep.position() <= *half_until_;
  const double parts = halved ? 2 : 1;
  const std::optional<double> lost =
      (halved ? half_ : whole_)
          ->sift(sweep.layer(), sweep.position(), static_cast<double>(floor) / parts, width_);
  if (lost) dropped_ = std::max(dropped_.value_or(floor), rounded_down(*lost * parts));
}

void Pruner::prepare_half() {
  half_until_ = 0;
  // On a torus the first step already lies on a seam between the halves.
  if (task_.rules.has_army || task_.rules.geometry.wrap == Wrap::torus) return;
  Relaxation relaxation(task_, model_, plan_, run_);
  constexpr std::size_t most_symmetries = 200;
  half_until_ = relaxation.halve(option_symmetries(task_, model_, most_symmetries, run_.poll()),
                                 whole_->root_prices());
  if (half_until_ != 0) half_.emplace(plan_, std::move(relaxation), run_);
}

}  // namespace enprise::frontier
