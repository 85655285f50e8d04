// Zero-half cuts (Caprara and Fischetti, 1996). If some inequalities add up to one with even
// factors and an odd right side, its half may be rounded up. Such sums are sought by Gaussian
// elimination modulo 2 (Koster, Zymolka and Kutschka, 2009). Floating point only chooses the sum;
// the cut itself is worked out in integers.
#include <algorithm>
#include <cmath>

#include "engines/branch/program.hpp"
#include "model/cpu.hpp"
#include "reduce/bit_matrix.hpp"

namespace enprise::branch {
namespace {

/// A sum whose slack reaches 1 cuts nothing off.
constexpr double most_slack = 0.9;
constexpr double negligible = 1e-4;
/// Certificates count on this to rule out overflow.
constexpr int largest_factor = 200;

class ParitySearch {
 public:
  ParitySearch(std::span<const Inequality* const> known, std::span<const double> values)
      : values_(values), factors_(values.size()) {
    std::vector<int> fractional;
    for (int variable = 0; variable < values.size(); ++variable) {
      if (distance(variable) > negligible) fractional.push_back(variable);
    }
    std::stable_sort(fractional.begin(), fractional.end(),
                     [&](int a, int b) { return distance(a) > distance(b); });
    std::vector<int> columns(values.size(), -1);
    for (const int variable : fractional) {
      columns[variable] = static_cast<int>(distances_.size());
      distances_.push_back(distance(variable));
    }
    odd_columns_ = BitMatrix(known.size(), fractional.size());
    for (const Inequality* inequality : known) admit(*inequality, columns);
    members_ = BitMatrix(sums_.size(), sums_.size());
    for (int s = 0; s < sums_.size(); ++s) set_bit(members_.edit(s), s);
  }

  void search(std::vector<Inequality>& into, const Poll& poll) {
    std::vector<int> holders;
    for (int column = 0; column < distances_.size(); ++column) {
      holders.clear();
      int pivot = -1;
      for (int s = 0; s < sums_.size(); ++s) {
        if (!test_bit(odd_columns_[s], column)) continue;
        holders.push_back(s);
        if (!sums_[s].was_pivot && (pivot < 0 || sums_[s].price() < sums_[pivot].price()))
          pivot = s;
      }
      poll(std::ssize(sums_) + 50 * std::ssize(holders));
      if (pivot < 0) continue;
      sums_[pivot].was_pivot = true;
      for (const int s : holders) {
        if (s != pivot) absorb(s, pivot, into);
      }
    }
  }

 private:
  struct Sum {
    double slack;
    bool is_odd;
    int size = 1;
    bool was_pivot = false;
    double best_efficacy = 0;
    int cut = -1;

    double price() const { return slack * 100 + size; }
  };

  /// From the nearer of its bounds, which is what an odd factor costs in slack.
  double distance(int variable) const { return std::min(values_[variable], 1 - values_[variable]); }
  bool is_high(int variable) const { return values_[variable] > 0.5; }

  void admit(const Inequality& inequality, const std::vector<int>& columns) {
    const double slack = inequality.slack(values_);
    if (slack > most_slack) return;
    bool is_odd = inequality.least % 2 != 0;
    bool is_fractional = false;
    for (const Term term : inequality.terms) {
      if (term.factor % 2 == 0) continue;
      is_odd = is_odd != is_high(term.variable);
      if (columns[term.variable] < 0) continue;
      set_bit(odd_columns_.edit(sums_.size()), columns[term.variable]);
      is_fractional = true;
    }
    if (!is_fractional) return;
    sums_.push_back({std::max(slack, 0.0), is_odd});
    sources_.push_back(&inequality);
  }

  void absorb(int s, int other, std::vector<Inequality>& into) {
    Sum& sum = sums_[s];
    const auto toggle = [](EditRow row, Row bits) {
      for (std::size_t w = 0; w < row.size(); ++w) row[w] ^= bits[w];
    };
    sum.slack += sums_[other].slack;
    toggle(odd_columns_.edit(s), odd_columns_[other]);
    toggle(members_.edit(s), members_[other]);
    sum.is_odd = sum.is_odd != sums_[other].is_odd;
    sum.size = count_common(members_[s], members_[s]);
    if (!sum.is_odd) return;
    double slack = sum.slack;
    const Row odd = odd_columns_[s];
    for (std::size_t w = 0; w < odd.size() && slack < most_slack; ++w) {
      for (Word bits = odd[w]; bits != 0 && slack < most_slack; bits &= bits - 1) {
        slack += distances_[w * 64 + std::countr_zero(bits)];
      }
    }
    const double efficacy = (1 - slack) / std::sqrt(sum.size);
    if (slack >= most_slack || efficacy <= sum.best_efficacy) return;
    sum.best_efficacy = efficacy;
    if (sum.cut < 0) {
      sum.cut = static_cast<int>(into.size());
      into.emplace_back();
    }
    into[sum.cut] = rounded_half(members_[s]);
  }

  /// Valid for any members: odd factors are evened out with x >= 0 or -x >= -1.
  Inequality rounded_half(Row members) {
    Inequality cut;
    touched_.assign(words_for(std::ssize(factors_)), 0);
    for_each_bit(members, [&](int source) {
      cut.least += sources_[source]->least;
      for (const Term term : sources_[source]->terms) {
        factors_[term.variable] += term.factor;
        set_bit(touched_, term.variable);
      }
    });
    cut.terms.reserve(count_common(touched_, touched_));
    bool is_tame = true;
    for_each_bit(touched_, [&](int variable) {
      std::int64_t factor = std::exchange(factors_[variable], 0);
      if (factor % 2 != 0) {
        factor += is_high(variable) ? -1 : 1;
        cut.least -= is_high(variable) ? 1 : 0;
      }
      is_tame = is_tame && std::abs(factor) <= largest_factor;
      if (factor != 0) cut.terms.push_back({variable, static_cast<int>(factor / 2)});
    });
    cut.least = (cut.least + 1) >> 1;
    return is_tame ? cut : Inequality{};
  }

  std::span<const double> values_;
  std::vector<double> distances_;  ///< by column
  std::vector<const Inequality*> sources_;
  std::vector<Sum> sums_;
  BitMatrix odd_columns_;
  BitMatrix members_;
  std::vector<std::int64_t> factors_;
  std::vector<Word> touched_;
};

}  // namespace

void add_parity_cuts(std::span<const Inequality* const> known, std::span<const double> values,
                     std::vector<Inequality>& into, const Poll& poll) {
  ParitySearch search(known, values);
  with_best_cpu([&] { search.search(into, poll); });
}

}  // namespace enprise::branch
