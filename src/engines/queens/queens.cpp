// Non-attacking queens, and any one kind of piece that rides rows and columns, on boards of up to
// 64 x 64 without walls. A row holds at most one piece, so backtracking needs a word a row.
#include <algorithm>
#include <mutex>

#include "engines/queens/branch.hpp"
#include "engines/queens/walk.hpp"

namespace enprise::queens {
namespace {

/// Work of fewer nanoseconds than this is not worth dividing.
constexpr double least_divided = 300e3;
constexpr std::size_t parts_per_thread = 100;

/// A task in this engine's terms.
struct Setting {
  Setting(const Task& task, const Poll& poll)
      : moves(queen_moves(task.rules).value()), grid(task.rules, moves) {
    const Rules& rules = task.rules;
    const std::optional<SquareSet> open = open_squares(task, poll);
    const Value limit = open ? most_queens(task, moves, *open) : -1;
    const std::optional<Value> size = rules.has_army ? rules.army_size() : task.value;
    possible = size.value_or(0) <= limit;
    if (!possible) return;
    wanted = {static_cast<int>(size.value_or(0)), static_cast<int>(size.value_or(limit)),
              task.fixed_by};
    whole.open.resize(grid.rows());
    open->for_each(
        [&](Square square) { whole.open[grid.turn(square).row] |= bit(grid.turn(square).column); });
    for (const Pick pick : task.restriction.forced) {
      whole.placed.push_back(grid.turn(rules.geometry.square(pick.square)));
    }
    whole.group = task.fixed_by ? std::vector<Symmetry>(1) : symmetries(rules, poll);
    whole.narrow_group(grid);
  }

  QueenMoves moves;
  Grid grid;
  bool possible = false;
  Wanted wanted;
  Share whole;
};

class Queens final : public Engine {
 public:
  std::string_view name() const override { return "queens"; }
  bool takes_narrowed_tasks() const override { return true; }

  std::optional<Bid> bid(const Task& task, Run& /*run*/) const override {
    const Geometry& geometry = task.rules.geometry;
    if (std::max(geometry.rows, geometry.columns) > widest) return std::nullopt;
    const std::optional<QueenMoves> moves = queen_moves(task.rules);
    if (!moves) return std::nullopt;
    const bool small = std::min(geometry.rows, geometry.columns) <= 10;
    const bool ideal = !moves->slants.empty() && (task.goal != Goal::optimise || small);
    const bool fills_lines = task.rules.army_size() == std::min(geometry.rows, geometry.columns);
    const double share = fills_lines ? Bid::good : Bid::fair;
    return Bid{ideal ? Bid::ideal : share, "each row and each column holds at most one piece"};
  }

  void optimise(const Task& task, Run& run) const override {
    const Setting setting(task, run.poll());
    if (!setting.possible) return;
    const auto& [moves, grid, possible, wanted, whole] = setting;
    run.prove(wanted.most);
    const std::size_t parts = grid.rows() <= 10 ? 1 : parts_per_thread;
    const std::vector<Share> shares = branch_on_rows(grid, whole, wanted.least, parts, run.poll());
    run.parallel(shares.size(), [&](std::size_t job, Run& worker) {
      walk_optimising(setting.grid, shares[job], setting.wanted, worker);
    });
  }

  Tally count(const Task& task, Run& run) const override {
    const Setting setting(task, run.poll());
    if (!setting.possible) return {};
    const auto& [moves, grid, possible, wanted, whole] = setting;
    if (task.fixed_by || walk_cost(grid, whole, wanted) < least_divided) {
      return walk_counting(grid, whole, wanted, run);
    }
    const std::vector<Share> shares =
        branch_on_rows(grid, whole, wanted.least, parts_per_thread * run.threads(), run.poll());
    Tally tally;
    std::mutex mutex;
    run.parallel(shares.size(), [&](std::size_t job, Run& worker) {
      const Tally part = walk_counting(setting.grid, shares[job], setting.wanted, worker);
      worker.advance(1.0 / static_cast<double>(shares.size()));
      const std::lock_guard lock(mutex);
      tally.add(part, shares[job].multiplicity);
    });
    return tally;
  }

  void list(const Task& task, Run& run, const Sink& sink) const override {
    const Setting setting(task, run.poll());
    if (setting.possible) walk_listing(setting.grid, setting.whole, setting.wanted, run, sink);
  }
};

}  // namespace
}  // namespace enprise::queens

namespace enprise {

const Engine& queens_engine() { return instance<queens::Queens>(); }

}  // namespace enprise
