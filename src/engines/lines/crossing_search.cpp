#include "engines/lines/crossing_search.hpp"

#include <algorithm>
#include <utility>

#include "model/cpu.hpp"

namespace enprise::lines {

template <int Words>
CrossingSearch<Words>::CrossingSearch(const CoverGrid& grid, const std::vector<int>& order,
                                      int pieces, Found found)
    : grid_(grid),
      pieces_(pieces),
      found_(std::move(found)),
      stack_((pieces + 2) * std::min<std::size_t>(grid.model.options.size(), pieces * pieces) + 1),
      chosen_(pieces),
      crossings_(Set::capacity) {
  for (const int line : order) {
    (line < longest_side ? row_order_ : column_order_).push_back(line % longest_side);
  }
}

template <int Words>
bool CrossingSearch<Words>::search(Choice choice, const DiagonalMatching& matching, int misses,
                                   std::int64_t nodes, Run& run) {
  run_ = &run;
  nodes_left_ = nodes;
  State state{{}, choice.marked, pieces_, misses};
  const int size = with_best_cpu([&] { return lay_out(choice, matching, state); });
  run.tick(100 + (grid_.fills_diagonals ? 2 : state.open.count()) * size);
  return visit({stack_.data(), static_cast<std::size_t>(size)}, state, -1);
}

/// Numbers the crossings and lists the candidates; returns how many of those there are.
template <int Words>
int CrossingSearch<Words>::lay_out(Choice choice, const DiagonalMatching& matching, State& state) {
  std::array<Set, 64> falling;
  std::array<Set, 64> rising;
  std::fill_n(falling.begin(), grid_.diagonals, Set{});
  std::fill_n(rising.begin(), grid_.diagonals, Set{});
  std::array<int, longest_side + 1> columns;
  int blank_columns = 0;
  for (const int column : column_order_) {
    columns[blank_columns] = column;
    blank_columns += columns_of(choice.blank) >> column & 1;
  }
  int count = 0;
  for (const int row : row_order_) {
    if ((choice.blank >> row & 1) == 0) continue;
    for (int i = 0; i < blank_columns && count < Set::capacity; ++i) {
      const CoverGrid::Cell cell = grid_.cells[row][columns[i]];
      if (cell.target == CoverGrid::none) continue;
      const Set crossing = Set::single(count);
      crossings_[count++] = cell.target;
      falling[cell.falling] |= crossing;
      rising[cell.rising] |= crossing;
      state.open |= crossing;
    }
  }
  apart_ = {};
  for_each_member(matching.matched_falling(), [&](int diagonal) {
    const Set shared = falling[diagonal] & rising[matching.rising_mate(diagonal)];
    if (shared.any()) apart_ |= Set::single(shared.first());
  });
  // Where the matching leaves little room, it is the sharper measure.
  scored_ = apart_.count() + 3 >= 2 * pieces_ && state.misses == 0 ? apart_ : state.open;

  int size = 0;
  for_each_member(rows_of(choice.marked), [&](int row) {
    for_each_member(columns_of(choice.marked & grid_.options_on[row]), [&](int column) {
      const CoverGrid::Cell cell = grid_.cells[row][column];
      stack_[size++] = {falling[cell.falling] | rising[cell.rising], lines_through({row, column}),
                        cell.option, 0};
    });
  });
  for (int i = 0; i < size && !grid_.fills_diagonals; ++i) {
    const Row covers = grid_.covers[stack_[i].option];
    stack_[i].covers = {};
    for (int c = 0; c < count; ++c) {
      if (test_bit(covers, crossings_[c])) stack_[i].covers |= Set::single(c);
    }
  }
  return size;
}

template <int Words>
bool CrossingSearch<Words>::visit(std::span<Candidate> from, State state, int last) {
  if (state.left == 0) {
    run_->tick(50);
    return state.needed != 0 || state.open.count() > state.misses || found_(chosen_);
  }
  if (--nodes_left_ < 0) return true;
  return with_best_cpu([&] {
    run_->tick(30 + 4 * std::ssize(from));
    Candidate* const own = from.data() + from.size();
    std::span<Candidate> candidates(own, gather(from, state, last, own));
    candidates = candidates.first(sift(candidates, state));
    // Each round ends with a crossing given up, or with the search below this node complete.
    for (Group group; choose_group(candidates, state, group);) {
      for (std::size_t i = 0; i < candidates.size();) {
        const Candidate piece = candidates[i];
        if (!(piece.covers & group.crossing).any() && (piece.lines & group.line) == 0) {
          ++i;
          continue;
        }
        candidates[i] = candidates.back();
        candidates = candidates.first(candidates.size() - 1);
        chosen_[pieces_ - state.left] = piece.option;
        const State next{state.open - piece.covers, state.needed & ~piece.lines, state.left - 1,
                         state.misses};
        if (!visit(candidates, next, piece.option)) return false;
      }
      if (!group.crossing.any() || state.misses == 0) break;
    }
    return true;
  });
}

/// Copies the candidates that may still join, with their gains.
template <int Words>
int CrossingSearch<Words>::gather(std::span<const Candidate> from, const State& state, int last,
                                  Candidate* to) {
  Lines full = 0;
  if (std::popcount(rows_of(state.needed)) == state.left) full |= ~state.needed & row_half;
  if (std::popcount(columns_of(state.needed)) == state.left) full |= ~state.needed & ~row_half;
  const Set open = state.open & scored_;
  const Set apart = apart_ & open;
  const int least_apart = apart.count() - state.misses - 2 * (state.left - 1);
  if (least_apart > 2) return 0;
  const Word* rivals = grid_.has_conflicts && last >= 0 ? grid_.conflicts[last].data() : nullptr;
  int size = 0;
  for (const Candidate& candidate : from) {
    bool fits = (candidate.lines & full) == 0;
    fits &= (candidate.covers & apart).count() >= least_apart;
    if (rivals != nullptr)
      fits &= (rivals[candidate.option >> 6] >> (candidate.option & 63) & 1) == 0;
    to[size] = candidate;
    to[size].gain = (candidate.covers & open).count();
    size += fits ? 1 : 0;
  }
  return size;
}

/// Each needed row adds at most its best gain, and so does each needed column. Keeps the
/// candidates with which both sums are still enough, and returns how many they are.
template <int Words>
int CrossingSearch<Words>::sift(std::span<Candidate> candidates, const State& state) {
  int most = 0;
  for (const Candidate& candidate : candidates) {
    lines_by_gain_[candidate.gain] |= candidate.lines;
    most = std::max(most, candidate.gain);
  }
  const int wanted = (state.open & scored_).count() - state.misses;
  int row_slack = (state.left - std::popcount(rows_of(state.needed))) * most - wanted;
  int column_slack = (state.left - std::popcount(columns_of(state.needed))) * most - wanted;
  Lines reached = ~state.needed;
  for (int gain = most; gain > 0; --gain) {
    lines_by_gain_[gain] = reached |= lines_by_gain_[gain];
    row_slack += std::popcount(rows_of(reached & state.needed));
    column_slack += std::popcount(columns_of(reached & state.needed));
  }
  int size = 0;
  if (row_slack >= 0 && column_slack >= 0) {
    for (const Candidate& candidate : candidates) {
      const Lines better =
          (lines_by_gain_[std::min(candidate.gain + row_slack, most) + 1] & row_half) |
          (lines_by_gain_[std::min(candidate.gain + column_slack, most) + 1] & ~row_half);
      const bool fits = (candidate.lines & better) == 0;
      candidates[size] = candidate;
      size += fits ? 1 : 0;
    }
  }
  std::fill_n(lines_by_gain_.begin(), most + 1, 0);
  return size;
}

/// Gives up the crossings that nothing covers, and picks a small group. False at a dead end.
template <int Words>
bool CrossingSearch<Words>::choose_group(std::span<const Candidate> candidates, State& state,
                                         Group& group) const {
  if (std::ssize(candidates) < state.left) return false;
  constexpr int levels = 4;
  // Level i holds what has more than i candidates.
  std::array<Set, levels> crossings{};
  std::array<Lines, levels> lines{};
  for (const Candidate& candidate : candidates) {
    for (int i = levels - 1; i > 0; --i) {
      crossings[i] |= crossings[i - 1] & candidate.covers;
      lines[i] |= lines[i - 1] & candidate.lines;
    }
    crossings[0] |= candidate.covers;
    lines[0] |= candidate.lines;
  }
  state.misses -= (state.open - crossings[0]).count();
  state.open &= crossings[0];
  if (state.misses < 0 || (state.needed & ~lines[0]) != 0) return false;
  const bool by_crossing = state.misses == 0 || state.needed == 0;
  for (int i = 1; i <= levels; ++i) {
    const Set rare = i < levels ? state.open - crossings[i] : state.open;
    const Lines thin = i < levels ? state.needed & ~lines[i] : state.needed;
    if (by_crossing && rare.any()) {
      group = {Set::single(rare.first()), 0};
      return true;
    }
    if (thin != 0) {
      group = {{}, thin & -thin};
      return true;
    }
  }
  group = {{}, ~Lines{0}};
  return true;
}

template class CrossingSearch<1>;
template class CrossingSearch<4>;

}  // namespace enprise::lines
