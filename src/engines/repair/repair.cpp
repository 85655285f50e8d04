// Finds placements of queen-like pieces by local search on lines, so that the board is never
// expanded into sets. It keeps a valid placement and puts a piece on a vacant row, evicting the
// pieces in its way, after the min-conflicts method of Minton and others (1990). Rows and columns
// grow heavier while they stay vacant, which breaks cycles. On a roomy board the whole search takes
// time linear in the side. It proves only that no more pieces fit than there are lines for.
#include <algorithm>
#include <limits>
#include <random>

#include "engines/engine.hpp"
#include "engines/repair/lodging.hpp"

namespace enprise::repair {
namespace {

/// How many squares of a row are looked at in one step.
constexpr int glance = 64;
constexpr int longest_stride = 16;

class Mender {
 public:
  Mender(const Geometry& geometry, const QueenMoves& moves, const SquareSet& open, int target)
      : geometry_(geometry),
        open_(open),
        target_(target),
        look_cost_(4 + 2 * std::ssize(moves.slants) + 3 * std::ssize(moves.leaps)),
        lodging_(geometry, moves, open),
        row_weights_(geometry.rows, 1),
        column_weights_(geometry.columns, 1),
        left_column_(geometry.rows, Lodging::nobody) {}

  const Lodging& lodging() const { return lodging_; }
  bool is_done() const { return lodging_.size() >= target_; }

  /// On a wrapped board every line is full, and chance seldom fills it; a regular pattern may.
  void start_regularly(Run& run) {
    const auto lay = [&](std::int64_t stride) {
      lodging_.clear();
      for (int row = 0; row < geometry_.rows && !is_done(); ++row) {
        try_to_put({row, static_cast<int>(row * stride % geometry_.columns)});
        run.tick(2 * look_cost_);
      }
      return lodging_.size();
    };
    std::pair<int, int> best{0, 0};
    for (int stride = 1; stride <= longest_stride && !is_done(); ++stride) {
      best = std::max(best, {lay(stride), stride});
    }
    if (!is_done()) lay(best.second);
  }

  /// Gives each row a few tries at the vacant columns.
  void start_greedily(Run& run) {
    for (const int row : std::vector(lodging_.vacant_rows())) {
      if (is_done()) return;
      const std::vector<int>& columns = lodging_.vacant_columns();
      int tries = 0;
      while (tries < glance && !try_to_put({row, columns[below(columns.size())]})) ++tries;
      run.tick((tries + 1) * look_cost_);
    }
  }

  void step(Run& run) {
    const int row = lodging_.vacant_rows()[below(lodging_.vacant_rows().size())];
    const std::vector<int>& vacant = lodging_.vacant_columns();
    ++row_weights_[row];
    ++column_weights_[vacant[below(vacant.size())]];
    best_gain_ = std::numeric_limits<std::int64_t>::min();
    const std::size_t first = below(vacant.size());
    const std::size_t looks = std::min<std::size_t>(vacant.size(), glance);
    for (std::size_t i = 0; i < looks; ++i) {
      const Square square{row, vacant[(first + i) % vacant.size()]};
      if (try_to_put(square)) return;
      if (open_.contains(square)) weigh(square);
    }
    const int weighed = weigh_some_of(row);
    run.tick((weighed + static_cast<int>(looks)) * look_cost_ + geometry_.columns / 64);
    find_rivals(best_);
    for (const int rival : rivals_) {
      left_column_[rival] = lodging_.column_of(rival);
      lodging_.evict(rival);
    }
    lodging_.put(best_);
  }

 private:
  std::size_t below(std::size_t limit) { return (std::uint64_t{random_()} * limit) >> 32; }

  bool try_to_put(Square square) {
    if (!open_.contains(square) || lodging_.has_rival(square)) return false;
    lodging_.put(square);
    return true;
  }

  /// Weighs the open squares of the row from a random word on, and returns how many.
  int weigh_some_of(int row) {
    const Row words = open_.row(row);
    const std::size_t first = below(words.size());
    int weighed = 0;
    for (std::size_t i = 0; i < words.size() && weighed < glance; ++i) {
      const std::size_t w = (first + i) % words.size();
      for_each_bit(words.subspan(w, 1), [&](int column) {
        weigh({row, static_cast<int>(w * 64) + column});
        ++weighed;
      });
    }
    return weighed;
  }

  void find_rivals(Square square) {
    rivals_.clear();
    lodging_.for_each_rival(square, [&](int row) {
      if (std::find(rivals_.begin(), rivals_.end(), row) == rivals_.end()) rivals_.push_back(row);
    });
  }

  void weigh(Square square) {
    constexpr int tie_breaks = 256;
    constexpr std::int64_t taboo = std::int64_t{1} << 50;
    find_rivals(square);
    std::int64_t gain = column_weights_[square.column];
    for (const int row : rivals_) {
      gain -= row_weights_[row] + column_weights_[lodging_.column_of(row)];
    }
    if (square.column == left_column_[square.row]) gain -= taboo;
    gain = gain * tie_breaks + static_cast<int>(below(tie_breaks));
    if (gain <= best_gain_) return;
    best_gain_ = gain;
    best_ = square;
  }

  const Geometry& geometry_;
  const SquareSet& open_;
  const int target_;
  const std::int64_t look_cost_;
  Lodging lodging_;
  std::vector<std::int64_t> row_weights_;
  std::vector<std::int64_t> column_weights_;
  std::vector<int> left_column_;  ///< where each row's piece stood last
  std::vector<int> rivals_;
  std::mt19937 random_;
  Square best_;
  std::int64_t best_gain_ = 0;
};

/// Whether the search is all but certain to succeed at once. It then runs alone, so that no other
/// engine expands the board, but for a limited number of steps.
bool is_roomy(const Task& task, const QueenMoves& moves) {
  const Rules& rules = task.rules;
  const Geometry& geometry = rules.geometry;
  const std::int64_t side = std::min(geometry.rows, geometry.columns);
  return geometry.wrap == Wrap::none && moves.slants.size() <= 2 && side > 10 &&
         rules.free_squares() * side >= std::int64_t{geometry.size()} * std::min<int>(side, 16);
}

class Repair final : public Engine {
 public:
  std::string_view name() const override { return "repair"; }
  bool takes_narrowed_tasks() const override { return true; }

  std::optional<Bid> bid(const Task& task, Run& /*run*/) const override {
    if (task.goal != Goal::optimise) return std::nullopt;
    const std::optional<QueenMoves> moves = queen_moves(task.rules);
    if (!moves) return std::nullopt;
    return Bid{is_roomy(task, *moves) ? Bid::ideal : Bid::good,
               "the piece rides rows and columns, so conflicts can be repaired a line at a time",
               true};
  }

  void optimise(const Task& task, Run& run) const override {
    const Rules& rules = task.rules;
    const Geometry& geometry = rules.geometry;
    const QueenMoves moves = queen_moves(rules).value();
    const Lease lease = run.reserve(Lodging::bytes_for(geometry, moves) +
                                    words_for(geometry.columns) * geometry.rows * 3 * sizeof(Word));
    const std::optional<SquareSet> open = open_squares(task, run.poll());
    const std::int64_t most = open ? most_queens(task, moves, *open) : -1;
    run.prove(most);
    const std::vector<Pick>& forced = task.restriction.forced;
    const std::int64_t size = rules.has_army ? rules.army_size() : most;
    if (!open || size > most || size < std::ssize(forced)) return;

    Mender mender(geometry, moves, *open, static_cast<int>(size - std::ssize(forced)));
    if (geometry.wrap != Wrap::none) mender.start_regularly(run);
    mender.start_greedily(run);
    const std::int64_t side = std::min(geometry.rows, geometry.columns);
    const std::int64_t last_step =
        is_roomy(task, moves) ? 20'000 + side * side : std::numeric_limits<std::int64_t>::max();
    // A check costs about as much as `side * side / 64` steps, so offers are spaced out.
    std::int64_t next_offer = 100 + side * side / 64;
    const auto offer = [&] {
      std::vector<Pick> picks = mender.lodging().picks();
      picks.insert(picks.end(), forced.begin(), forced.end());
      run.offer(picks);
    };
    for (std::int64_t step = 0; !mender.is_done() && step < last_step; ++step) {
      const Value reached = mender.lodging().size() + std::ssize(forced);
      if (!rules.has_army && step >= next_offer && reached >= run.goal()) {
        offer();
        next_offer = step + side * side / 64;
      }
      mender.step(run);
    }
    if (mender.is_done()) offer();
  }
};

}  // namespace
}  // namespace enprise::repair

namespace enprise {

const Engine& repair_engine() { return instance<repair::Repair>(); }

}  // namespace enprise
