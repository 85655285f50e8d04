// Covers by one kind of piece that rides rows and columns, on boards of up to 32 a side, and `best`
// where such an army covers everything. It chooses lines before squares: k pieces occupy at most k
// rows and k columns, and wherever two blank lines cross, a target is left to the piece's other
// moves. For a queen those are 2k diagonals, so a choice is dropped as soon as 2k + 1 crossings
// share none. A small search then places the pieces on the choices that remain. The cost is a small
// part of C(rows, k) C(columns, k) over the number of symmetries: about 8 times more for each
// queen.
#include <algorithm>
#include <array>
#include <utility>

#include "engines/lines/cover_judge.hpp"
#include "engines/lines/line_units.hpp"

namespace enprise::lines {
namespace {

/// Beyond this many, pieces share lines so freely that choosing lines decides little.
constexpr int most_pieces = 2 * longest_side;

/// Takes the option that covers most until `pieces` are placed or, without a number, all is
/// covered. Null if it runs out of options.
std::optional<std::vector<int>> greedy_cover(const CoverGrid& grid, std::optional<int> pieces) {
  std::vector<Word> open = full_set(grid.model.targets.size());
  std::vector<Word> available = full_set(grid.model.options.size());
  std::vector<int> chosen;
  while (pieces ? std::ssize(chosen) < *pieces : count_row(open) > 0) {
    int best = -1;
    int most = pieces ? -1 : 0;
    for_each_bit(available, [&](int option) {
      const int gain = count_common(grid.covers[option], open);
      if (gain > most) best = option, most = gain;
    });
    if (best < 0) return std::nullopt;
    chosen.push_back(best);
    clear_bit(available, best);
    subtract_row(available, grid.conflicts[best]);
    subtract_row(open, grid.covers[best]);
  }
  return chosen;
}

/// The value of an army that covers every target, in `best`.
Value full_coverage(const SetModel& model) { return model.base_value + std::ssize(model.targets); }

class CoverSolver {
 public:
  CoverSolver(const Task& task, Run& run)
      : task_(task),
        run_(run),
        model_(*run.sets()),
        lease_(run.reserve(run.threads() * (std::size_t{2} << 20))),
        grid_(task.rules, model_),
        walk_(task, run, rows_and_columns(task.rules.geometry)),
        is_best_(task.rules.question == Question::best) {}

  void optimise() {
    if (model_.contradictory) return;
    const int least = std::max(army().value_or(0), grid_.least_pieces);
    const int room = grid_.one_a_line ? grid_.rows : static_cast<int>(model_.options.size());
    const int most = army().value_or(std::min<int>(room, std::ssize(model_.targets)));
    if (least <= most && is_coverable()) {
      const auto first = greedy_cover(grid_, army());
      if (first && grid_.is_cover(*first)) run_.offer(model_.picks(*first));
      if (!is_best_) run_.prove(worth(least));
      scout(least, most);
      for (int pieces = least; pieces <= most && is_wanted(pieces); ++pieces) {
        if (!is_best_) run_.prove(worth(pieces));
        find(pieces, {});
      }
    }
    if (!is_best_ || !is_wanted(0)) return;
    run_.prove(full_coverage(model_) - 1);
    throw GaveWay{"the army cannot cover every target"};
  }

  void enumerate(const CoverHunt::Found& found) {
    const Value pieces = is_best_ ? *army() : *task_.value - model_.base_value;
    if (model_.contradictory || pieces < 0 || pieces != army().value_or(pieces)) return;
    if (pieces <= std::ssize(model_.options) && is_coverable())
      hunt({static_cast<int>(pieces), found});
  }

  void list(const Sink& sink) {
    enumerate([&](std::span<const int> options, Choice choice, int /*images*/, Run& /*run*/) {
      walk_.list_images(choice, model_.picks(options), sink);
      return true;
    });
  }

 private:
  std::optional<int> army() const {
    return model_.quota.empty() ? std::nullopt : std::optional<int>(model_.quota[0]);
  }
  Value worth(int pieces) const {
    return is_best_ ? full_coverage(model_) : model_.base_value + pieces;
  }
  bool is_wanted(int pieces) const { return task_.rules.reaches(worth(pieces), run_.goal()); }

  bool is_coverable() {
    for (const Target& target : model_.targets) {
      if (!target.options.empty()) continue;
      if (task_.is_whole() && !is_best_) run_.blame(task_.rules.geometry.square(target.square));
      return false;
    }
    return true;
  }

  /// On a large board the best covers nearly always leave every other line blank, so that their
  /// crossings lie on few diagonals. Those choices are few, and worth a look before any proof.
  void scout(int least, int most) {
    constexpr std::array<std::pair<int, Effort>, 5> rounds{{{7, {2, 500}},
                                                            {11, {1, 200'000}},
                                                            {10, {2, 50'000}},
                                                            {8, {4, 2000}},
                                                            {13, {2, 5'000'000}}}};
    for (const auto& [worth_it_from, effort] : rounds) {
      if (grid_.least_pieces < worth_it_from) continue;
      for (int pieces = least; pieces <= std::min(most, least + 3) && is_wanted(pieces); ++pieces) {
        find(pieces, effort);
      }
    }
  }

  void find(int pieces, Effort effort) {
    const auto offer = [this](std::span<const int> options, Choice, int /*images*/, Run& run) {
      run.offer(model_.picks(options));
      return false;
    };
    hunt({pieces, offer, effort, is_best_ ? std::nullopt : std::optional(worth(pieces))});
  }

  void hunt(const CoverHunt& hunt) {
    if (hunt.pieces > most_pieces) throw GaveWay{"there are too many pieces to go by lines"};
    walk_.walk(run_, [&] { return cover_judge(grid_, walk_, hunt); });
  }

  const Task& task_;
  Run& run_;
  const SetModel& model_;
  Lease lease_;
  CoverGrid grid_;
  LineWalk walk_;
  const bool is_best_;
};

/// Lines tell much where they run clear, most squares are targets, and only diagonals help them.
double share_for_cover(const Task& task) {
  const Rules& rules = task.rules;
  const Geometry& geometry = rules.geometry;
  int targets = 0;
  int obstacles = 0;
  for (int i = 0; i < geometry.size(); ++i) {
    targets += rules.is_target(geometry.square(i)) ? 1 : 0;
    obstacles += rules.obstacle(geometry.square(i)) == Obstacle::none ? 0 : 1;
  }
  const int shorter = std::min(geometry.rows, geometry.columns);
  if (3 * targets < geometry.size() || obstacles > shorter) return Bid::fallback;
  if (!keeps_to_diagonals(rules.kinds[0])) return Bid::poor;
  if (3 * targets < 2 * geometry.size() || 2 * obstacles > shorter) return Bid::fair;
  const bool is_queen = rides(rules.kinds[0], 1, 1) && rides(rules.kinds[0], 1, -1);
  const bool is_plain = targets == geometry.size() && rules.free_squares() == targets &&
                        rules.kinds[0].shade == Shade::any;
  const bool is_small = geometry.size() <= 18 * 18 && geometry.wrap == Wrap::none;
  // With many more pieces than a cover needs, there are far too many covers to visit.
  const bool is_lavish = rules.army_size() > (geometry.rows + geometry.columns) / 4 + 2;
  if (!is_queen || is_lavish) return Bid::good;
  return is_plain && is_small && task.is_whole() ? Bid::ideal : 4 * Bid::good;
}

class LineCover final : public Engine {
 public:
  std::string_view name() const override { return "line-cover"; }
  bool takes_narrowed_tasks() const override { return true; }
  bool takes_line_rules() const override { return true; }

  std::optional<Bid> bid(const Task& task, Run& run) const override {
    const Rules& rules = task.rules;
    if (!rules.has_targets() || rules.problem.fewest || rules.weighted() || task.fixed_by ||
        (task.goal != Goal::optimise && !task.value) || rules.kinds.size() != 1 ||
        !can_walk_rows_and_columns(rules) || rules.army_size() > most_pieces) {
      return std::nullopt;
    }
    const SetModel* model = run.sets();
    if (model == nullptr || !model->exact) return std::nullopt;
    if (rules.question == Question::best && task.value && task.value != full_coverage(*model)) {
      return std::nullopt;
    }
    return Bid{share_for_cover(task), "the piece covers its whole row and column"};
  }

  std::vector<Unit> split(const Task& task, std::size_t wanted, int /*shards*/) const override {
    // An army that falls short is left to other engines, which take no rules on lines.
    if (task.rules.question == Question::best && task.goal == Goal::optimise) return {};
    return split_by_lines(task, wanted);
  }

  void optimise(const Task& task, Run& run) const override { CoverSolver(task, run).optimise(); }

  Tally count(const Task& task, Run& run) const override {
    // A few thousand at a time cannot overflow a word in any time that a search could run.
    struct alignas(64) Counter {
      std::uint64_t placements = 0;
    };
    std::vector<Counter> counters(run.threads());
    CoverSolver(task, run).enumerate([&](std::span<const int>, Choice, int images, Run& worker) {
      counters[worker.worker()].placements += images;
      return true;
    });
    Tally tally;
    for (const Counter& counter : counters) tally.total += counter.placements;
    return tally;
  }

  void list(const Task& task, Run& run, const Sink& sink) const override {
    CoverSolver(task, run).list(sink);
  }
};

}  // namespace
}  // namespace enprise::lines

namespace enprise {

const Engine& line_cover_engine() { return instance<lines::LineCover>(); }

}  // namespace enprise
