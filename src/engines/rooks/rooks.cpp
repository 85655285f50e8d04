// Counts placements and covers, and finds least covers, for a piece that rides two families of
// lines, as rooks and bishops do. The lines, cut at walls, are the vertices of a graph and the
// squares its edges; a packing is a matching, and a cover occupies a line of every target. Each
// component is counted apart: by the Ferrers recurrence where the lines nest; from the holes where
// they are few; else by a sweep that is polynomial where most lines look alike and exponential in
// the width where they do not; or by Glynn's formula, at 2^lines steps of a nanosecond or two. A
// symmetry folds the graph onto itself.
#include <algorithm>
#include <cmath>
#include <limits>

#include "engines/engine.hpp"
#include "engines/rooks/census.hpp"
#include "engines/rooks/cover.hpp"
#include "model/routes.hpp"

namespace enprise {
namespace rooks {
namespace {

constexpr int most_squares = 1 << 21;
/// The search for a cover recurses once for each line.
constexpr int most_lines_searched = 4000;
constexpr double quick_count = 1e8;
constexpr double hopeless_count = 1e14;
constexpr int few = 6;
constexpr const char* two_families = "the piece rides two families of lines";

/// Hands the task's census to `use`; null if the lines do not capture the task.
template <class Answer, class Use>
std::optional<Answer> with_census(const Task& task, Run& run, Use use) {
  const Directions directions = directions_of(task.rules.kinds[0]).value();
  if (auto boards = bare_heights(task, directions)) return use(Census(task, *std::move(boards)));
  if (task.rules.geometry.size() > most_squares) return std::nullopt;
  const std::optional<Lattice> lattice = build_lattice(task, directions, run);
  if (!lattice) return std::nullopt;
  return use(Census(task, *lattice, run.poll()));
}

bool all_crossings(const Lattice& lattice, bool (*test)(const Crossing&)) {
  return std::all_of(lattice.crossings.begin(), lattice.crossings.end(), test);
}

/// Whether the least number of pieces is the same as with none of `total` and `independent`.
bool is_plain_cover(const Rules& rules, const Lattice& lattice) {
  const auto is_open = [](const Crossing& at) { return !at.is_target || !at.stands.empty(); };
  return !rules.problem.total && (!keeps_apart(rules) || all_crossings(lattice, is_open));
}

/// The time of the task's count; infinite if it cannot be done.
double nanoseconds_for(const Task& task, Run& run) {
  return with_census<double>(task, run, [](const Census& census) { return census.nanoseconds(); })
      .value_or(std::numeric_limits<double>::infinity());
}

Tally tally_of(const Task& task, Run& run) {
  const auto tally = with_census<Tally>(task, run, [&](const Census& census) {
    if (std::isinf(census.nanoseconds())) throw GaveWay{"too few of the lines are alike"};
    return census.tally(run);
  });
  return tally.value();
}

Task counting(Task task, std::optional<Value> value) {
  task.goal = Goal::count;
  task.value = value;
  return task;
}

std::optional<Bid> bid_for_cover(const Task& task, Run& run) {
  const Rules& rules = task.rules;
  if (rules.has_army || !rules.has_targets() || rules.geometry.size() > most_squares) {
    return std::nullopt;
  }
  const auto lattice = build_lattice(task, directions_of(rules.kinds[0]).value(), run);
  if (!lattice) return std::nullopt;
  if (!is_plain_cover(rules, *lattice)) {
    if (nanoseconds_for(counting(task, std::nullopt), run) > quick_count) return std::nullopt;
    return Bid{Bid::good, two_families};
  }
  bool nested = all_crossings(*lattice, [](const Crossing& at) { return at.is_target; });
  for (const Graph& graph : lattice->graphs) {
    if (graph.size() > most_lines_searched) return std::nullopt;
    nested = nested && heights_of(graph);
  }
  return Bid{nested ? Bid::ideal : Bid::good, two_families};
}

/// The least size whose count is not 0 is the value. Another engine usually has such a cover by
/// then; failing that, each square is kept if the count with it stays above 0.
void cover_by_counting(const Task& task, Run& run) {
  Task trial = counting(task, std::nullopt);
  if (tally_of(trial, run).total == 0) return;
  for (trial.value = 0; tally_of(trial, run).total == 0;) run.prove(++*trial.value);
  std::vector<Pick>& forced = trial.restriction.forced;
  for (Pick pick; std::ssize(forced) < *trial.value; ++pick.square) {
    if (std::find(forced.begin(), forced.end(), pick) != forced.end()) continue;
    forced.push_back(pick);
    if (tally_of(trial, run).total == 0) forced.pop_back();
  }
  run.offer(forced);
}

class Rooks final : public Engine {
 public:
  std::string_view name() const override { return "rooks"; }
  bool takes_narrowed_tasks() const override { return true; }
  Splitting splitting(const Task& /*task*/) const override { return Splitting::useless; }

  std::optional<Bid> bid(const Task& task, Run& run) const override {
    const Rules& rules = task.rules;
    if (task.goal == Goal::list || rules.question == Question::best || rules.kinds.size() != 1 ||
        rules.weighted() || !directions_of(rules.kinds[0]) || !is_pairwise(rules)) {
      return std::nullopt;
    }
    if (task.goal == Goal::optimise) return bid_for_cover(task, run);
    const double time = nanoseconds_for(task, run);
    if (std::isinf(time)) return std::nullopt;
    if (time > hopeless_count) return Bid{Bid::poor, two_families};
    // A search can do better only where there are few pieces, or targets to prune by.
    const bool has_rivals = rules.has_targets() || (rules.has_army && rules.army_size() <= few);
    return Bid{time < quick_count || !has_rivals ? Bid::ideal : Bid::good, two_families};
  }

  void optimise(const Task& task, Run& run) const override {
    const Lattice lattice =
        build_lattice(task, directions_of(task.rules.kinds[0]).value(), run).value();
    if (lattice.contradictory) return;
    if (!is_plain_cover(task.rules, lattice)) return cover_by_counting(task, run);
    std::vector<Pick> picks = task.restriction.forced;
    for (const Graph& graph : lattice.graphs) {
      std::optional<std::vector<Post>> posts = least_cover(lattice, graph, run);
      if (!posts) return;
      if (keeps_apart(task.rules)) spread_out(lattice, graph, *posts);
      for (const Post& post : *posts) picks.push_back({0, post.link.square});
    }
    run.offer(picks);
  }

  Tally count(const Task& task, Run& run) const override { return tally_of(task, run); }
};

}  // namespace
}  // namespace rooks

const Engine& rooks_engine() { return instance<rooks::Rooks>(); }

}  // namespace enprise
