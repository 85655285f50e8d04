#include "engines/branch/tableau.hpp"

#include <algorithm>
#include <cmath>

#include "model/cpu.hpp"

namespace enprise::branch {

Tableau::Tableau(const Program& program)
    : program_(&program), settings_(program.size(), Setting::open) {
  restart();
}

void Tableau::restart() {
  places_.assign(settings_.size(), retired);
  basics_.clear();
  states_.clear();
  others_.clear();
  reduced_costs_.clear();
  directions_.clear();
  cells_.reset();
  capacity_ = 0;
  lease_ = {};
  ray_ = {};
  objective_ = perturbation_ = 0;
  double dearest = 1;
  for (int variable = 0; variable < settings_.size(); ++variable) {
    auto cost = static_cast<double>(program_->costs[variable]);
    if (settings_[variable] == Setting::on) objective_ += cost;
    if (settings_[variable] != Setting::open) continue;
    const double nudge = 2e-5 * (1 + (variable * 2654435761U >> 16) / 65536.0);
    perturbation_ += nudge;
    cost += nudge;
    dearest = std::max(dearest, std::abs(cost));
    places_[variable] = ~columns();
    others_.push_back({variable});
    reduced_costs_.push_back(cost);
    directions_.push_back(cost < 0 ? -1 : 1);
    objective_ += std::min(cost, 0.0);
  }
  cost_tolerance_ = std::max(1e-7, dearest * 1e-12);
  stride_ = (columns() + lanes - 1) / lanes * lanes;
}

void Tableau::make_room(int rows, Meter& meter) {
  const std::size_t size = static_cast<std::size_t>(rows) * stride_;
  if (size <= capacity_) return;
  // Pages that are never written cost nothing, so it pays to grow seldom.
  const std::size_t capacity =
      std::max(size + size / 2, std::size_t{2} * stride_ * std::min(stride_, 512));
  Lease lease = meter.run.reserve(capacity * sizeof(double));
  std::unique_ptr<double, Release> cells(
      static_cast<double*>(operator new(capacity * sizeof(double), alignment)));
  for (int r = 0; r < this->rows(); ++r) {
    std::copy_n(row(r), stride_, cells.get() + static_cast<std::size_t>(r) * stride_);
    meter.tick(stride_);
  }
  cells_ = std::move(cells);
  capacity_ = capacity;
  lease_ = std::move(lease);
}

void Tableau::copy(const Tableau& other, double most_slack, Meter& meter) {
  const int other_stride = other.stride_;
  const int other_rows = other.rows();
  settings_ = other.settings_;
  places_.assign(settings_.size(), retired);
  ray_ = {};
  objective_ = other.objective_;
  perturbation_ = other.perturbation_;
  cost_tolerance_ = other.cost_tolerance_;
  const bool gathers = copy_columns(other);
  if (&other != this) {
    basics_.clear();
    make_room(other_rows, meter);
    basics_ = other.basics_;
    states_ = other.states_;
  }
  int kept = 0;
  for (int r = 0; r < other_rows; ++r) {
    if (basics_[r].index < 0 && states_[r].value > most_slack) continue;
    if (basics_[r].index >= 0) places_[basics_[r].index] = kept;
    const double* from = other.cells_.get() + static_cast<std::size_t>(r) * other_stride;
    double* to = row(kept);
    basics_[kept] = basics_[r];
    states_[kept] = states_[r];
    if (gathers) {
      for (int column = 0; column < columns(); ++column) to[column] = from[indices_[column]];
      std::fill(to + columns(), to + stride_, 0);
      states_[kept].norm = 1 + squared_length(kept);
    } else if (to != from) {
      std::copy_n(from, stride_, to);
    }
    ++kept;
    meter.tick(10 + stride_ / (gathers ? 2 : 8));
  }
  basics_.resize(kept);
  states_.resize(kept);
}

bool Tableau::copy_columns(const Tableau& other) {
  others_ = other.others_;
  reduced_costs_ = other.reduced_costs_;
  directions_ = other.directions_;
  // Gathering columns is slower than copying rows, so a few settled ones are carried along.
  const bool gathers = std::count(directions_.begin(), directions_.end(), 0.0) * 8 > columns();
  indices_.clear();
  for (int column = 0; column < columns(); ++column) {
    if (gathers && directions_[column] == 0) continue;
    const auto kept = static_cast<int>(indices_.size());
    if (others_[column].index >= 0) places_[others_[column].index] = ~kept;
    others_[kept] = others_[column];
    reduced_costs_[kept] = reduced_costs_[column];
    directions_[kept] = directions_[column];
    indices_.push_back(column);
  }
  others_.resize(indices_.size());
  reduced_costs_.resize(indices_.size());
  directions_.resize(indices_.size());
  stride_ = (columns() + lanes - 1) / lanes * lanes;
  return gathers;
}

void Tableau::add(const Inequality& inequality, Meter& meter) {
  make_room(rows() + 1, meter);
  double* sum = row(rows());
  std::fill_n(sum, stride_, 0);
  auto value = static_cast<double>(-inequality.least);
  std::int64_t work = 50 + stride_ / 4;
  with_best_cpu([&] {
    for (const auto [variable, factor] : inequality.terms) {
      const int place = places_[variable];
      if (place < 0) {
        value += factor * value_of_other(variable);
        if (place != retired) sum[~place] += factor;
        continue;
      }
      value += factor * states_[place].value;
      const double* cells = row(place);
      for (int c = 0; c < stride_; ++c) sum[c] += factor * cells[c];
      work += stride_ / 8;
    }
  });
  states_.push_back(
      {value, 0, std::numeric_limits<double>::infinity(), 1 + squared_length(rows())});
  basics_.push_back({-1, &inequality});
  meter.tick(work);
}

void Tableau::set(int variable, Setting setting) {
  const double value = setting == Setting::on ? 1 : 0;
  if (const int place = places_[variable]; place >= 0) {
    states_[place].lower = states_[place].upper = value;
  } else {
    if (const double step = value - value_of_other(variable); step != 0) move(~place, step);
    directions_[~place] = 0;
  }
  settings_[variable] = setting;
}

double Tableau::value_of_other(int variable) const {
  if (settings_[variable] != Setting::open) return settings_[variable] == Setting::on ? 1 : 0;
  return directions_[~places_[variable]] < 0 ? 1 : 0;
}

void Tableau::move(int column, double step) {
  for (int r = 0; r < rows(); ++r) states_[r].value += step * row(r)[column];
  objective_ += step * reduced_costs_[column];
}

void Tableau::read_values(std::vector<double>& values) const {
  values.resize(places_.size());
  for (int variable = 0; variable < places_.size(); ++variable) {
    const int place = places_[variable];
    const double value = place >= 0 ? states_[place].value : value_of_other(variable);
    values[variable] = value > 0 ? std::min(value, 1.0) : 0;
  }
}

void Tableau::read_multipliers(std::vector<Multiplier>& multipliers) const {
  multipliers.clear();
  if (ray_.inequality != nullptr) multipliers.push_back(ray_);
  for (int column = 0; column < columns(); ++column) {
    if (others_[column].index >= 0) continue;
    multipliers.push_back({others_[column].slack_of, reduced_costs_[column]});
  }
}

void Tableau::read_inequalities(std::vector<const Inequality*>& inequalities) const {
  inequalities.clear();
  for (const std::vector<Variable>* variables : {&others_, &basics_}) {
    for (const Variable variable : *variables) {
      if (variable.index < 0) inequalities.push_back(variable.slack_of);
    }
  }
}

}  // namespace enprise::branch
