// Branching for cover and best.
#include <algorithm>
#include <limits>

#include "engines/search/node.hpp"
#include "model/cpu.hpp"

namespace enprise::search {
namespace {

/// Prices are whole numbers of this part of a weight; the largest total still fits 63 bits.
constexpr Value price_unit = 512;

Value whole_weight(Value price) { return (price + price_unit - 1) / price_unit; }

}  // namespace

/// Charges each open target the least that any option pays for it, at weight over gain. No option
/// is then charged more than its weight, so the sum is a lower bound on the cost of a cover.
Value Brancher::price_targets(const Node& node) {
  prices_.resize(tables_.model.targets.size());
  ranked_.clear();
  for (const auto [option, gain] : gains_) {
    if (gain > 0) ranked_.push_back({option, options_[option].weight * price_unit / gain});
  }
  const auto cheaper = [](Gain a, Gain b) { return a.gain < b.gain; };
  if (!std::is_sorted(ranked_.begin(), ranked_.end(), cheaper)) {
    std::sort(ranked_.begin(), ranked_.end(), cheaper);
  }
  pending_ = node.open;
  std::int64_t unpriced = count_row(pending_);
  Value sum = 0;
  for (std::size_t i = 0; i < ranked_.size() && unpriced > 0; ++i) {
    for_each_common(tables_.covers[ranked_[i].option], pending_, [&](int target) {
      clear_bit(pending_, target);
      sum += prices_[target] = ranked_[i].gain;
      --unpriced;
    });
  }
  return sum;
}

void Brancher::branch_cover(const Node& node, Value goal, std::vector<Branch>& branches) {
  int hardest = -1;
  int fewest = std::numeric_limits<int>::max();
  with_best_cpu([&] {
    for_each_bit(node.open, [&](int target) {
      const int ways = count_common(tables_.coverers[target], node.available);
      if (ways < fewest) hardest = target, fewest = ways;
    });
  });
  if (fewest == 0) return;
  if (hardest < 0) {
    // All is covered, but an army, a count or the true rules may want more pieces.
    for_each_bit(node.available, [&](int option) {
      branches.push_back({option, node.value + options_[option].weight});
    });
    return;
  }
  rank_gains(node);
  if (!node.left.empty() && army_gain(node) < count_row(node.open)) return;
  const Value total = price_targets(node);
  if (node.value + whole_weight(total) > goal) return;
  for (const Gain& candidate : gains_) {
    if (!test_bit(tables_.coverers[hardest], candidate.option)) continue;
    Value rest = total;
    for_each_common(tables_.covers[candidate.option], node.open,
                    [&](int target) { rest -= prices_[target]; });
    branches.push_back(
        {candidate.option, node.value + options_[candidate.option].weight + whole_weight(rest)});
  }
}

void Brancher::branch_coverage(const Node& node, std::vector<Branch>& branches) {
  rank_gains(node);
  const int kind = node.unfinished_kind();
  const Value others = army_gain(node, kind);
  std::erase_if(gains_, [&](Gain gain) { return options_[gain.option].kind != kind; });
  if (tables_.rules.problem.fewest) {
    for (const auto [option, gain] : gains_) branches.push_back({option, node.value + gain});
    return;
  }
  Value open = 0;
  for_each_bit(node.open, [&](int target) { open += tables_.model.targets[target].weight; });
  // Gains only shrink, so a branch adds at most its own and the next ones in the ranking.
  const auto pieces = static_cast<std::size_t>(node.left[kind]);
  __extension__ __int128 window = 0;
  for (std::size_t i = 0; i < std::min(pieces, gains_.size()); ++i) window += gains_[i].gain;
  for (std::size_t i = 0; i < gains_.size(); ++i) {
    const Value gain = window + others < open ? static_cast<Value>(window) + others : open;
    branches.push_back({gains_[i].option, node.value + gain});
    window += (i + pieces < gains_.size() ? gains_[i + pieces].gain : 0) - gains_[i].gain;
  }
}

}  // namespace enprise::search
