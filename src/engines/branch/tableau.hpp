#pragma once

#include <cstddef>
#include <limits>
#include <memory>
#include <new>
#include <vector>

#include "engines/branch/certificate.hpp"
#include "engines/branch/meter.hpp"

namespace enprise::branch {

/// The linear relaxation of a programme under some settings and some of its inequalities, for the
/// dual simplex method. It is dense, which on hundreds of variables beats a factorisation, gives
/// exact steepest edges, and makes a branch a copy. Nothing it says is trusted: see `Certificate`.
class Tableau {
 public:
  enum class Status { optimal, beyond_limit, unfinished };

  /// With every variable open and no inequality.
  explicit Tableau(const Program& program);

  /// Becomes a copy of `other` without its settled columns, and without the rows of inequalities
  /// that have more than `most_slack`. `other` may be this one.
  void copy(const Tableau& other, double most_slack, Meter& meter);
  /// Forgets the basis and the inequalities, and so all rounding errors and nearly all memory.
  void restart();
  void add(const Inequality& inequality, Meter& meter);
  /// The variable is open.
  void set(int variable, Setting setting);
  /// Stops early once the objective passes `limit`, as it does if there is no solution.
  Status solve(double limit, int most_pivots, Meter& meter);

  double objective() const { return objective_; }
  /// How far `objective` may lie above the truth, as costs are perturbed to break ties.
  double perturbation() const { return perturbation_; }
  std::span<const Setting> settings() const { return settings_; }
  void read_values(std::vector<double>& values) const;
  void read_multipliers(std::vector<Multiplier>& multipliers) const;
  void read_inequalities(std::vector<const Inequality*>& inequalities) const;
  int rows() const { return static_cast<int>(basics_.size()); }
  int columns() const { return static_cast<int>(others_.size()); }
  std::size_t bytes() const { return capacity_ * sizeof(double); }

 private:
  static constexpr int retired = std::numeric_limits<int>::min();
  /// Rows are padded to a multiple of this, for vector code.
  static constexpr int lanes = 64 / sizeof(double);
  static constexpr std::align_val_t alignment{64};

  struct Release {
    void operator()(double* cells) const { operator delete(cells, alignment); }
  };
  /// One of the programme's, or else the slack of an inequality.
  struct Variable {
    int index = -1;
    const Inequality* slack_of = nullptr;
  };
  /// What the choice of a leaving row reads.
  struct RowState {
    double value;
    double lower;
    double upper;
    double norm;  ///< one more than the squared length of the row
  };
  struct Candidate {
    int column;
    double rate;   ///< at which it mends the leaving row
    double ratio;  ///< of its reduced cost to that
  };

  double* row(int r) { return cells_.get() + static_cast<std::size_t>(r) * stride_; }
  const double* row(int r) const { return cells_.get() + static_cast<std::size_t>(r) * stride_; }
  void make_room(int rows, Meter& meter);
  /// Says whether it left any out; `indices_` then names those it kept.
  bool copy_columns(const Tableau& other);
  double value_of_other(int variable) const;
  double squared_length(int r) const;
  void move(int column, double step);

  int leaving_row() const;
  int entering_column(int r, double sign, double shortfall);
  void raise_duals(int r, double sign, double step);
  std::int64_t exchange(int r, int column, double bound);

  const Program* program_;
  std::vector<Setting> settings_;
  /// Of each of the programme's variables: its row, the complement of its column, or `retired`.
  std::vector<int> places_;
  std::vector<Variable> basics_;
  std::vector<RowState> states_;
  std::vector<Variable> others_;
  std::vector<double> reduced_costs_;
  /// The way each column's variable may move from its bound: 1, -1, or 0 once it is set.
  std::vector<double> directions_;
  /// How each row's variable changes with each column's.
  std::unique_ptr<double, Release> cells_;
  std::size_t capacity_ = 0;
  Lease lease_;
  int stride_ = 0;
  double objective_ = 0;
  double perturbation_ = 0;
  double cost_tolerance_ = 0;
  /// The inequality whose row nothing could mend, if that ended the last `solve`.
  Multiplier ray_{};

  double passed_ratio_ = 0;  ///< of the last column that the ratio test flipped
  std::vector<Candidate> candidates_;
  std::vector<int> indices_;
  std::vector<int> touched_;
};

}  // namespace enprise::branch
