// Non-attacking queens, and any one kind of piece that rides rows and columns, on boards of up to
// 64 x 64 with anything on them but walls and weights. Each line holds at most one piece, so a
// position is a word a row. Listing, optimising and symmetric counts backtrack on the row with the
// fewest open squares. Other counts meet in the middle: the placements of the upper and the lower
// part are listed as words of the lines they take, and compatible pairs are counted a vector at a
// time. With every row filled the parts are halves with complementary columns; with few pieces
// they meet at the median piece. Time still grows about sevenfold with each row of a full board;
// memory is a few megabytes a thread up to 20 rows.
#include <algorithm>

#include "engines/queens/branch.hpp"
#include "engines/queens/counter.hpp"
#include "engines/queens/list.hpp"
#include "engines/queens/setting.hpp"
#include "engines/queens/split.hpp"

namespace enprise::queens {
namespace {

/// A search of so few rows ends in about a millisecond.
constexpr int most_rows_at_once = 10;
constexpr std::size_t parts_searched = 100;

class Queens final : public Engine {
 public:
  std::string_view name() const override { return "queens"; }
  bool takes_narrowed_tasks() const override { return true; }
  Splitting splitting(const Task& /*task*/) const override { return Splitting::cheap; }

  std::optional<Bid> bid(const Task& task, Run& /*run*/) const override {
    const Geometry& geometry = task.rules.geometry;
    const std::optional<QueenMoves> moves = moves_taken(task.rules);
    if (!moves) return std::nullopt;
    const bool small = std::min(geometry.rows, geometry.columns) <= most_rows_at_once;
    const bool ideal = !moves->slants.empty() && (task.goal != Goal::optimise || small);
    const bool fills_lines = task.rules.army_size() == std::min(geometry.rows, geometry.columns);
    const double share = fills_lines ? Bid::good : Bid::fair;
    return Bid{ideal ? Bid::ideal : share, "each row and each column holds at most one piece"};
  }

  void optimise(const Task& task, Run& run) const override {
    const Setting setting(task, run.poll());
    if (!setting.possible) return;
    run.prove(setting.wanted.most);
    const std::size_t parts = setting.grid.rows() <= most_rows_at_once ? 1 : parts_searched;
    const std::vector<Share> shares =
        branch_on_rows(setting.grid, setting.whole, setting.wanted.least, parts, run.poll());
    run.parallel(shares.size(), [&](std::size_t job, Run& worker) {
      walk_optimising(setting.grid, shares[job], setting.wanted, worker);
    });
  }

  Tally count(const Task& task, Run& run) const override {
    const Setting setting(task, run.poll());
    if (!setting.possible) return {};
    return Counter(setting.grid, setting.whole, run).count(setting.wanted);
  }

  void list(const Task& task, Run& run, const Sink& sink) const override {
    const Setting setting(task, run.poll());
    if (setting.possible) list_share(setting.grid, setting.whole, setting.wanted, run, sink);
  }

  std::vector<Unit> split(const Task& task, std::size_t wanted, int shards) const override {
    if (task.goal != Goal::count || !task.is_whole() || !moves_taken(task.rules)) return {};
    const Setting setting(task, [](std::int64_t /*nanoseconds*/) {});
    if (!setting.possible) return {};
    std::vector<Unit> units;
    for (const Share& share :
         split_for_counting(setting.grid, setting.whole, setting.wanted, wanted, shards)) {
      units.push_back(setting.unit_of(share));
    }
    return units;
  }
};

}  // namespace
}  // namespace enprise::queens

namespace enprise {

const Engine& queens_engine() { return instance<queens::Queens>(); }

}  // namespace enprise
