#include "engines/queens/walk.hpp"

#include <algorithm>
#include <array>
#include <random>
#include <span>
#include <utility>

#include "model/cpu.hpp"

namespace enprise::queens {
namespace {

constexpr int node_nanoseconds = 20;
/// With fewer rows left than this, looking at the columns too costs more than it saves.
constexpr int least_rows_for_columns = 12;

struct OpenRow {
  Word squares;
  int row;
};

/// The rows that still have an open square, in no order.
class Position {
 public:
  Position() = default;
  explicit Position(const Share& share) {
    for (const int row : share.live_rows()) rows_[live_++] = {share.open[row], row};
    columns_ = share.live_columns();
  }

  int live() const { return live_; }
  /// At most this many more pieces fit.
  int room() const { return std::min(live_, std::popcount(columns_)); }

  int squares() const {
    int sum = 0;
    for (int i = 0; i < live_; ++i) sum += std::popcount(rows_[i].squares);
    return sum;
  }

  bool is_open(Square square) const {
    return std::any_of(rows_.begin(), rows_.begin() + live_, [&](OpenRow open) {
      return open.row == square.row && (open.squares & bit(square.column)) != 0;
    });
  }

  /// Removes the row with the fewest open squares.
  OpenRow take_tightest() {
    int best = widest * widest * 2;
    for (int i = 0; i < live_; ++i) {
      best = std::min(best, std::popcount(rows_[i].squares) * widest + i);
    }
    return std::exchange(rows_[best % widest], rows_[--live_]);
  }

  int columns() const { return std::popcount(columns_); }
  std::span<const OpenRow> rows() const { return {rows_.data(), static_cast<std::size_t>(live_)}; }

  /// A column with fewer open squares than any row, or -1. Only the first few are counted.
  int tighter_column() const {
    std::array<Word, 4> more_than{};
    int fewest = more_than.size();
    for (const OpenRow open : rows()) {
      for (std::size_t n = more_than.size(); --n > 0;) {
        more_than[n] |= more_than[n - 1] & open.squares;
      }
      more_than[0] |= open.squares;
      fewest = std::min(fewest, std::popcount(open.squares));
    }
    for (int n = 1; n < fewest; ++n) {
      if (more_than[n] != columns_) return std::countr_zero(columns_ & ~more_than[n]);
    }
    return -1;
  }

  /// Becomes `from`, which may be itself, without the squares in `struck`.
  void follow(const Position& from, const Word* struck) {
    int live = 0;
    Word columns = 0;
    for (int i = 0, end = from.live_; i < end; ++i) {
      const int row = from.rows_[i].row;
      const Word squares = from.rows_[i].squares & ~struck[row];
      rows_[live] = {squares, row};
      live += squares != 0 ? 1 : 0;
      columns |= squares;
    }
    live_ = live;
    columns_ = columns;
  }

 private:
  std::array<OpenRow, widest> rows_;
  int live_ = 0;
  Word columns_ = 0;
};

class Walk {
 public:
  Walk(const Grid& grid, const Share& share, const Wanted& wanted, Goal goal, Run& run,
       const Sink& sink)
      : grid_(grid), wanted_(wanted), goal_(goal), run_(run), sink_(sink) {
    const auto size = static_cast<int>(share.placed.size());
    std::copy_n(share.placed.begin(), size, placed_.begin());
    Position start(share);
    if (size <= wanted.most) descend(start, size);
  }

  Tally tally() const {
    Tally tally;
    for (int size = 0; size <= grid_.rows(); ++size) {
      tally.total += tally.by_size.emplace_back(counts_[size]);
    }
    return tally;
  }

 private:
  void descend(Position& position, int size) {
    with_best_cpu([&] { expand(position, size); });
  }

  void expand(Position& position, int size) {
    if (size >= least()) report(size);
    if (size == wanted_.most) return;
    Position next;
    const auto try_square = [&](Square square) {
      placed_[size] = square;
      next.follow(position, grid_.conflicts(square));
      int grown = size + 1;
      if (wanted_.fixed_by && !place_images(next, grown)) return;
      if (grown + next.room() >= wanted_.least) descend(next, grown);
    };
    while (position.live() > 0 && size + position.room() >= least()) {
      if (counts_last_piece_ && (size + 1 == wanted_.most || position.live() == 1)) {
        counts_[size + 1] += position.squares();
        return;
      }
      // Where every column must be filled, one of them may leave less choice than any row.
      const bool fills_columns =
          position.live() >= least_rows_for_columns && size + position.columns() == least();
      if (fills_columns) run_.tick(std::int64_t{4} * position.live());
      if (const int column = fills_columns ? position.tighter_column() : -1; column >= 0) {
        for (const OpenRow open : position.rows()) {
          if ((open.squares & bit(column)) != 0) try_square({open.row, column});
        }
        return;
      }
      const OpenRow tightest = position.take_tightest();
      run_.tick(std::int64_t{node_nanoseconds} * std::popcount(tightest.squares));
      for_each_one(tightest.squares, [&](int column) { try_square({tightest.row, column}); });
    }
  }

  /// Adds the images of the last piece, if they all fit.
  bool place_images(Position& position, int& size) {
    const Square first = placed_[size - 1];
    for (Square image = grid_.image(*wanted_.fixed_by, first); image != first;
         image = grid_.image(*wanted_.fixed_by, image)) {
      if (size == wanted_.most || !position.is_open(image)) return false;
      position.follow(position, grid_.conflicts(image));
      placed_[size++] = image;
    }
    return true;
  }

  Value least() const {
    return goal_ == Goal::optimise ? std::max<Value>(wanted_.least, run_.goal()) : wanted_.least;
  }

  void report(int size) {
    // One node adds at most a board to a count, so a word lasts for years.
    ++counts_[size];
    if (goal_ == Goal::count) return;
    for (int i = 0; i < size; ++i) picks_[i] = grid_.pick(placed_[i]);
    sink_({picks_.data(), static_cast<std::size_t>(size)});
  }

  const Grid& grid_;
  const Wanted wanted_;
  const Goal goal_;
  const bool counts_last_piece_ = goal_ == Goal::count && !wanted_.fixed_by;
  Run& run_;
  const Sink& sink_;
  std::array<Square, widest> placed_;
  std::array<Pick, widest> picks_;
  std::array<std::uint64_t, widest + 1> counts_{};
};

}  // namespace

Tally walk_counting(const Grid& grid, const Share& share, const Wanted& wanted, Run& run) {
  return Walk(grid, share, wanted, Goal::count, run, {}).tally();
}

void walk_listing(const Grid& grid, const Share& share, const Wanted& wanted, Run& run,
                  const Sink& sink) {
  Walk(grid, share, wanted, Goal::list, run, sink);
}

void walk_optimising(const Grid& grid, const Share& share, const Wanted& wanted, Run& run) {
  const Sink offer = [&](std::span<const Pick> picks) { run.offer(picks); };
  Walk(grid, share, wanted, Goal::optimise, run, offer);
}

double walk_cost(const Grid& grid, const Share& share, const Wanted& wanted) {
  constexpr int probes = 24;
  std::minstd_rand random;
  double nodes = 0;
  for (int probe = 0; probe < probes; ++probe) {
    Position position(share);
    double alike = 1;
    for (auto size = std::ssize(share.placed);
         size + 1 < wanted.most && position.live() > 0 && size + position.room() >= wanted.least;) {
      auto [squares, row] = position.take_tightest();
      const int ways = std::popcount(squares) + (size + position.live() >= wanted.least ? 1 : 0);
      alike *= ways;
      nodes += alike;
      for (auto skipped = random() % ways; skipped > 0; --skipped) squares &= squares - 1;
      if (squares == 0) continue;
      position.follow(position, grid.conflicts({row, std::countr_zero(squares)}));
      ++size;
    }
  }
  return nodes / probes * node_nanoseconds;
}

}  // namespace enprise::queens
