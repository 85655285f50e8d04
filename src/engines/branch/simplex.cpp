// The dual simplex method on a Tableau: steepest edges choose the leaving row, and a ratio test
// with bound flips and Harris's tolerance the entering column.
#include <algorithm>
#include <cmath>
#include <cstring>

#include "engines/branch/tableau.hpp"
#include "model/cpu.hpp"

namespace enprise::branch {
namespace {

using Vector [[gnu::vector_size(32), gnu::may_alias]] = double;
constexpr int vector_size = 32 / sizeof(double);

constexpr double value_tolerance = 1e-6;
constexpr double smallest_pivot = 1e-6;
constexpr double noise = 1e-10;

double total(Vector vector) {
  double sum = 0;
  for (int i = 0; i < vector_size; ++i) sum += vector[i];
  return sum;
}

/// Adds a multiple of `other` to `row`, and returns its new squared length.
double add_multiple(double* row, double factor, const double* other, int size) {
  auto* to = reinterpret_cast<Vector*>(row);
  const auto* from = reinterpret_cast<const Vector*>(other);
  Vector even{};
  Vector odd{};
  for (int i = 0; i < size / vector_size; i += 2) {
    const Vector first = to[i] + factor * from[i];
    const Vector second = to[i + 1] + factor * from[i + 1];
    to[i] = first;
    to[i + 1] = second;
    even += first * first;
    odd += second * second;
  }
  return total(even + odd);
}

/// The same where `other` is zero but at `indices`; returns the change in the squared length.
double add_sparse_multiple(double* row, double factor, const double* other,
                           std::span<const int> indices) {
  double change = 0;
  for (const int i : indices) {
    const double before = row[i];
    const double after = before + factor * other[i];
    row[i] = after;
    change += after * after - before * before;
  }
  return change;
}

}  // namespace

double Tableau::squared_length(int r) const {
  const auto* cells = reinterpret_cast<const Vector*>(row(r));
  Vector sum{};
  for (int i = 0; i < stride_ / vector_size; ++i) sum += cells[i] * cells[i];
  return total(sum);
}

Tableau::Status Tableau::solve(double limit, int most_pivots, Meter& meter) {
  return with_best_cpu([&] {
    for (int pivots = 0; objective_ <= limit; ++pivots) {
      const int r = leaving_row();
      if (r < 0) return Status::optimal;
      if (pivots == most_pivots) return Status::unfinished;
      const RowState& state = states_[r];
      const double sign = state.value < state.lower ? 1 : -1;
      const double bound = sign > 0 ? state.lower : state.upper;
      const double shortfall = sign * (bound - state.value);
      const int column = entering_column(r, sign, shortfall);
      if (column < 0) {
        // Nothing can mend the row, so its multipliers raise the bound without end.
        const double rise = std::max(limit - objective_, 0.0) + 1;
        const double step = passed_ratio_ + rise / (sign * (bound - state.value));
        raise_duals(r, sign, step);
        ray_ = {basics_[r].slack_of, step};
        objective_ += rise;
        break;
      }
      meter.tick(exchange(r, column, bound));
    }
    return Status::beyond_limit;
  });
}

int Tableau::leaving_row() const {
  int best = -1;
  double best_score = 0;
  for (int r = 0; r < rows(); ++r) {
    const RowState& state = states_[r];
    const double miss = std::max(state.lower - state.value, state.value - state.upper);
    const double excess = std::max(miss - value_tolerance, 0.0);
    if (excess * excess > best_score * state.norm) {
      best = r;
      best_score = excess * excess / state.norm;
    }
  }
  return best;
}

int Tableau::entering_column(int r, double sign, double shortfall) {
  const double* cells = row(r);
  indices_.resize(columns());
  passed_ratio_ = 0;
  int found = 0;
  for (int column = 0; column < columns(); ++column) {
    indices_[found] = column;
    found += sign * directions_[column] * cells[column] > smallest_pivot ? 1 : 0;
  }
  candidates_.resize(found);
  for (int i = 0; i < found; ++i) {
    const int column = indices_[i];
    const double rate = std::abs(cells[column]);
    candidates_[i] = {column, rate,
                      std::max(0.0, reduced_costs_[column] * directions_[column]) / rate};
  }
  while (!candidates_.empty()) {
    double reach = std::numeric_limits<double>::infinity();
    for (const Candidate& each : candidates_) {
      reach = std::min(reach, each.ratio + cost_tolerance_ / each.rate);
    }
    Candidate* best = nullptr;
    for (Candidate& each : candidates_) {
      if (each.ratio <= reach && (best == nullptr || each.rate > best->rate)) best = &each;
    }
    if (best == nullptr) break;
    const int column = best->column;
    if (others_[column].index < 0 || shortfall - best->rate < 100 * value_tolerance) return column;
    // Crossing to its other bound does not mend the row, so the step may pass this column.
    shortfall -= best->rate;
    passed_ratio_ = best->ratio;
    move(column, directions_[column]);
    directions_[column] = -directions_[column];
    *best = candidates_.back();
    candidates_.pop_back();
  }
  return -1;
}

void Tableau::raise_duals(int r, double sign, double step) {
  const double* cells = row(r);
  for (int column = 0; column < columns(); ++column) {
    reduced_costs_[column] -= sign * step * cells[column];
  }
}

std::int64_t Tableau::exchange(int r, int column, double bound) {
  double* pivot_row = row(r);
  const double pivot = pivot_row[column];
  const double step = (bound - states_[r].value) / pivot;
  const Variable entering = others_[column];
  const Variable leaving = basics_[r];
  const double price = reduced_costs_[column] / pivot;
  objective_ += step * reduced_costs_[column];
  raise_duals(r, 1, price);
  reduced_costs_[column] = price;

  // The row now gives the entering variable in terms of the leaving one and the rest.
  const double scale = -1 / pivot;
  pivot_row[column] = -1;
  for (int c = 0; c < stride_; ++c) {
    const double scaled = pivot_row[c] * scale;
    pivot_row[c] = std::abs(scaled) > noise ? scaled : 0;
  }
  int filled = 0;
  for (int c = 0; c < columns(); ++c) {
    indices_[filled] = c;
    filled += pivot_row[c] != 0 ? 1 : 0;
  }
  const bool is_sparse = filled * 6 < stride_;
  touched_.resize(rows());
  int touched = 0;
  for (int other = 0; other < rows(); ++other) {
    touched_[touched] = other;
    touched += std::abs(row(other)[column]) > noise && other != r ? 1 : 0;
  }
  for (int i = 0; i < touched; ++i) {
    double* cells = row(touched_[i]);
    const double factor = std::exchange(cells[column], 0);
    RowState& state = states_[touched_[i]];
    state.value += step * factor;
    if (is_sparse) {
      const double change =
          add_sparse_multiple(cells, factor, pivot_row, std::span(indices_).first(filled));
      state.norm = std::max(1.0, state.norm + change - factor * factor);
    } else {
      state.norm = 1 + add_multiple(cells, factor, pivot_row, stride_);
    }
  }

  const bool is_slack = entering.index < 0;
  const double direction = states_[r].lower == states_[r].upper ? 0 : bound == 0 ? 1 : -1;
  states_[r] = {(directions_[column] < 0 ? 1 : 0) + step, 0,
                is_slack ? std::numeric_limits<double>::infinity() : 1, 1 + squared_length(r)};
  directions_[column] = direction;
  basics_[r] = entering;
  others_[column] = leaving;
  if (!is_slack) places_[entering.index] = r;
  if (leaving.index >= 0) places_[leaving.index] = ~column;
  return 100 + 3 * (rows() + columns()) +
         std::int64_t{touched} * (5 + (is_sparse ? filled : stride_ / 8));
}

}  // namespace enprise::branch
