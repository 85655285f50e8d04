// Covers, and the most that an army covers, for one kind of piece that rides rows and columns, on
// boards of up to 32 a side. It chooses lines before squares: k pieces occupy at most k rows and k
// columns, and wherever two empty lines cross, a target is left to the piece's other moves. For a
// queen those are 2k diagonals, so a choice is dropped as soon as 2k + 1 crossings share none. A
// small search then places the pieces on the choices that remain. The cost is a small part of
// C(rows, k) C(columns, k), divided by the number of symmetries.
#include <algorithm>
#include <array>
#include <utility>

#include "engines/lines/cover_judge.hpp"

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

class CoverSolver {
 public:
  CoverSolver(const Task& task, Run& run)
      : task_(task),
        run_(run),
        model_(*run.sets()),
        lease_(run.reserve(run.threads() * (std::size_t{1} << 20))),
        grid_(task.rules, model_),
        walk_(task, run, rows_and_columns(task.rules.geometry)),
        targets_(static_cast<int>(model_.targets.size())),
        is_best_(task.rules.question == Question::best) {}

  void optimise() {
    if (!is_possible()) return;
    const auto first = greedy_cover(grid_, army());
    if (first && (is_best_ || grid_.misses(*first) == 0)) run_.offer(model_.picks(*first));
    if (is_best_) {
      // Covering everything is the quickest case to settle, and ends the search if it can be done.
      scout(*army());
      if (*army() >= grid_.least_pieces) find(*army(), 0);
      run_.prove(model_.base_value + targets_ - 1);
      find(*army(), targets_);
      return;
    }
    const int most = army().value_or(std::min<int>(targets_, std::ssize(model_.options)));
    const int least = std::max(army().value_or(0), grid_.least_pieces);
    if (least > most) return;
    run_.prove(model_.base_value + least);
    scout(most);
    for (int pieces = least; pieces <= most && misses_within(run_.goal(), pieces) == 0; ++pieces) {
      run_.prove(model_.base_value + pieces);
      find(pieces, 0);
    }
  }

  void enumerate(const decltype(CoverHunt::found)& found) {
    const Value pieces = is_best_ ? *army() : *task_.value - model_.base_value;
    if (!is_possible() || pieces < 0 || pieces != army().value_or(pieces)) return;
    const int misses = is_best_ ? misses_within(run_.goal(), 0) : 0;
    hunt({static_cast<int>(pieces), [=](const Run&) { return misses; }, found});
  }

  void list(const Sink& sink) {
    enumerate([&](std::span<const int> options, Choice choice, int /*images*/, Run& /*run*/) {
      walk_.list_images(choice, model_.picks(options), sink);
    });
  }

 private:
  std::optional<int> army() const {
    return model_.quota.empty() ? std::nullopt : std::optional<int>(model_.quota[0]);
  }

  bool is_possible() {
    if (model_.contradictory) return false;
    for (const Target& target : model_.targets) {
      if (is_best_ || !target.options.empty()) continue;
      if (task_.is_whole()) run_.blame(task_.rules.geometry.square(target.square));
      return false;
    }
    return true;
  }

  /// How many targets a placement can miss and still reach `goal`; -1 if none reaches it.
  int misses_within(Value goal, int pieces) const {
    if (!is_best_) return model_.base_value + pieces <= goal ? 0 : -1;
    return static_cast<int>(std::clamp<Value>(model_.base_value + targets_ - goal, -1, targets_));
  }

  /// On a large board the best covers nearly always leave every other line blank, so that their
  /// crossings lie on few diagonals. Those choices are few, and worth a look before any proof.
  void scout(int most) {
    constexpr std::array<std::pair<int, Effort>, 5> rounds{{{7, {2, 500}},
                                                            {11, {1, 200'000}},
                                                            {10, {2, 50'000}},
                                                            {8, {4, 2000}},
                                                            {13, {2, 5'000'000}}}};
    const int least = grid_.least_pieces;
    for (const auto& [worth_it_from, effort] : rounds) {
      if (least < worth_it_from) continue;
      for (int pieces = std::max(least, army().value_or(0)); pieces <= std::min(most, least + 3);
           ++pieces) {
        find(pieces, 0, effort);
      }
    }
  }

  void find(int pieces, int most_misses, Effort effort = {}) {
    hunt({pieces,
          [=, this](const Run& run) {
            return std::min(most_misses, misses_within(run.goal(), pieces));
          },
          [this](std::span<const int> options, Choice, int, Run& run) {
            run.offer(model_.picks(options));
          },
          effort});
  }

  void hunt(const CoverHunt& hunt) {
    if (hunt.misses(run_) < 0) return;
    if (hunt.pieces > most_pieces) throw GaveWay{"there are too many pieces to go by lines"};
    walk_.walk(run_, [&] { return cover_judge(grid_, walk_, hunt); });
  }

  const Task& task_;
  Run& run_;
  const SetModel& model_;
  Lease lease_;
  CoverGrid grid_;
  LineWalk walk_;
  const int targets_;
  const bool is_best_;
};

/// Lines tell much where they run clear and most squares are targets.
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
  if (4 * targets < geometry.size() || 2 * obstacles > shorter) return Bid::fallback;
  // A few pieces on a large board are sooner tried square by square.
  if (rules.question == Question::best && 4 * rules.army_size() < shorter) return Bid::fallback;
  if (obstacles > 0) return Bid::fair;
  const bool is_queen = rides(rules.kinds[0], 1, 1) && rules.kinds[0].rays.size() == 8;
  const bool is_plain = targets == geometry.size() && rules.free_squares() == targets &&
                        rules.kinds[0].shade == Shade::any;
  const bool is_small = geometry.size() <= 18 * 18 && geometry.wrap == Wrap::none;
  return is_queen && is_plain && is_small && task.is_whole() ? Bid::ideal : Bid::good;
}

class LineCover final : public Engine {
 public:
  std::string_view name() const override { return "line-cover"; }
  bool takes_narrowed_tasks() const override { return true; }

  std::optional<Bid> bid(const Task& task, Run& run) const override {
    const Rules& rules = task.rules;
    if (!rules.has_targets() || rules.problem.fewest || rules.weighted() || task.fixed_by ||
        (task.goal != Goal::optimise && !task.value) || rules.kinds.size() != 1 ||
        !rides(rules.kinds[0], 0, 1) || !rides(rules.kinds[0], 1, 0) ||
        std::max(rules.geometry.rows, rules.geometry.columns) > longest_side ||
        rules.army_size() > most_pieces) {
      return std::nullopt;
    }
    const SetModel* model = run.sets();
    if (model == nullptr || !model->exact) return std::nullopt;
    return Bid{share_for_cover(task), "the piece covers its whole row and column"};
  }

  std::vector<Unit> split(const Task& /*task*/, std::size_t wanted) const override {
    return slices_of_walks(*this, wanted);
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
