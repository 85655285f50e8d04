#include "engines/queens/counter.hpp"

#include <algorithm>
#include <limits>
#include <mutex>

#include "engines/queens/branch.hpp"

namespace enprise::queens {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();
/// A walk of fewer nanoseconds than this is not worth dividing, nor looking for a better method.
constexpr double short_walk = 300e3;
constexpr std::size_t walks_per_thread = 100;
/// With fewer free columns, quadrants are filled too often for the use that is made of them.
constexpr int least_free_columns = 8;
constexpr double most_line_choices = 1e6;

bool is_filled_by(const Share& share, int pieces) {
  return std::popcount(share.live_rows()) == pieces &&
         std::popcount(share.live_columns()) == pieces;
}

/// Symmetries that move the middle row, or would if there were one, cannot serve between halves.
/// Fixing that row's piece puts them to use.
std::vector<Share> without_middle_row(const Grid& grid, const Share& share) {
  const int pieces = share.room();
  const bool shifts = share.group.size() > 8;
  if (!shifts && (pieces % 2 == 0 || share.group.size() < 4)) return {share};
  return branch_on_row(grid, share, static_cast<int>(share.placed.size()) + pieces);
}

/// Leaps need fewer bits as more columns have their sides fixed. Empty if they never fit.
std::vector<Share> cut_to_fit(const Grid& grid, const Share& share, Run& run) {
  const Sides sides(grid, share);
  for (std::size_t wanted = 2; wanted < 10'000; wanted *= 4) {
    std::vector<Share> parts = sides.split(share, wanted, least_free_columns - 2);
    run.tick(std::int64_t{2000} * (50 + std::ssize(parts)));
    if (!parts.empty() && Halves::of(grid, parts.front()) && Halves::of(grid, parts.back())) {
      return parts;
    }
  }
  return {};
}

/// How many choices of rows and columns these stand for: 0 unless they are the least of their
/// images.
int weight_of_lines(const Grid& grid, const std::vector<Symmetry>& group, Word rows, Word columns) {
  int keeping = 0;
  for (const Symmetry& map : group) {
    // A diagonal of the choice touches each of its rows and columns, and so does its image.
    std::pair<Word, Word> image;
    for (Word down = rows, across = columns; down != 0; down &= down - 1, across &= across - 1) {
      const Square square = grid.image(map, {std::countr_zero(down), std::countr_zero(across)});
      image.first |= bit(square.row);
      image.second |= bit(square.column);
    }
    if (image < std::pair(rows, columns)) return 0;
    keeping += image == std::pair(rows, columns) ? 1 : 0;
  }
  return static_cast<int>(group.size()) / keeping;
}

/// The sum of `count(job, Run&)` over jobs that use the threads themselves when there are few.
template <class Count>
mpz_class sum_over(std::size_t jobs, Run& run, const Count& count) {
  mpz_class total;
  std::mutex mutex;
  const auto add = [&](std::size_t job, Run& worker) {
    const mpz_class part = count(job, worker);
    const std::lock_guard lock(mutex);
    total += part;
  };
  if (jobs >= std::size_t{16} * run.threads()) {
    run.parallel(jobs, add);
  } else {
    for (std::size_t job = 0; job < jobs; ++job) add(job, run);
  }
  return total;
}

}  // namespace

Counter::Counter(const Grid& grid, const Share& share, Run& run)
    : grid_(grid),
      share_(share),
      placed_(static_cast<int>(share.placed.size())),
      run_(run),
      workspaces_(run.threads()) {}

Tally Counter::count(const Wanted& wanted) {
  const int most = std::min(wanted.most, placed_ + share_.room());
  const int least = std::max(wanted.least, placed_);
  if (least > most) return {};
  const double walking =
      estimate_walk(grid_, share_.open, least - placed_, most - placed_).nanoseconds;
  if (wanted.fixed_by || walking < short_walk) return walk_counting(grid_, share_, wanted, run_);
  std::vector<Choice> choices;
  double apart = 1;
  for (int size = least; size <= most; ++size)
    apart += choices.emplace_back(choose(size)).nanoseconds;
  if (least < most && walking < apart) return walk(share_, wanted, 1, run_);
  Tally tally;
  tally.by_size.resize(least);
  for (int size = least; size <= most; ++size) {
    const auto [method, nanoseconds] = choices[size - least];
    tally.total += tally.by_size.emplace_back(count(size, method, nanoseconds / apart).value());
  }
  return tally;
}

std::optional<mpz_class> Counter::count(int size, Method method, double portion) {
  const int pieces = size - placed_;
  if (method == Method::walk) return walk(share_, {size, size}, portion, run_).total;
  if (pieces < 2) return std::nullopt;
  if (method == Method::halves) {
    if (pieces > Halves::longest_side) return std::nullopt;
    return count_by_used_lines(pieces, portion);
  }
  if (!medians()) return std::nullopt;
  return medians()->count(pieces, workspaces_, portion, run_);
}

Counter::Choice Counter::choose(int size) {
  const int pieces = size - placed_;
  const double alone = estimate_walk(grid_, share_.open, pieces, pieces).nanoseconds;
  Choice best{Method::walk, alone / (share_.group.size() > 1 ? 2 : 1)};
  if (pieces < 3 || best.nanoseconds < short_walk) return best;
  const auto consider = [&](Method method, double nanoseconds) {
    if (nanoseconds < best.nanoseconds) best = {method, nanoseconds};
  };
  consider(Method::halves, halves_nanoseconds(pieces, alone));
  if (!is_filled_by(share_, pieces) && best.nanoseconds > 4 * short_walk && medians()) {
    consider(Method::medians, medians()->nanoseconds(pieces, workspaces_[0].pairs, run_.poll()));
  }
  return best;
}

const std::optional<Medians>& Counter::medians() {
  if (!medians_) medians_.emplace(Medians::of(grid_, share_));
  return *medians_;
}

double Counter::halves_nanoseconds(int pieces, double walking) {
  const double choices = binomial(std::popcount(share_.live_rows()), pieces) *
                         binomial(std::popcount(share_.live_columns()), pieces);
  if (pieces > Halves::longest_side || choices > most_line_choices) return never;
  const auto images = static_cast<double>(std::min<std::size_t>(share_.group.size(), 8));
  const double sets =
      choices == 1 ? Sides(grid_, share_).sets() : choices * binomial(pieces, pieces / 2) / images;
  const double row_sets = binomial(pieces / 2, pieces / 4);
  return choices / images * 60e3 + sets * (500 + 30 * row_sets) + walking / images / 30;
}

Tally Counter::walk(const Share& share, const Wanted& wanted, double portion, Run& run) const {
  const std::size_t walks = walks_per_thread * run.threads();
  const std::vector<Share> parts = branch_on_rows(grid_, share, wanted.least, walks, run.poll());
  Tally tally;
  std::mutex mutex;
  run.parallel(parts.size(), [&](std::size_t job, Run& worker) {
    const Tally part = walk_counting(grid_, parts[job], wanted, worker);
    worker.advance(portion / static_cast<double>(parts.size()));
    const std::lock_guard lock(mutex);
    tally.add(part, parts[job].multiplicity);
  });
  return tally;
}

/// Once the rows and columns that hold a piece are chosen, every one of them must be filled.
mpz_class Counter::count_by_used_lines(int pieces, double portion) {
  const std::vector<Word> rows = subsets(share_.live_rows(), pieces);
  const std::vector<Word> columns = subsets(share_.live_columns(), pieces);
  const std::size_t choices = rows.size() * columns.size();
  return sum_over(choices, run_, [&](std::size_t job, Run& worker) -> mpz_class {
    const Word used_rows = rows[job / columns.size()];
    const Word used_columns = columns[job % columns.size()];
    const int weight = weight_of_lines(grid_, share_.group, used_rows, used_columns);
    worker.tick(std::int64_t{10} * pieces * std::ssize(share_.group));
    if (weight == 0) return 0;
    Share chosen = share_;
    chosen.open = part_of(share_.open, used_rows, used_columns);
    if (!is_filled_by(chosen, pieces)) return 0;
    if (choices > 1) chosen.narrow_group(grid_);
    const std::vector<Share> parts = without_middle_row(grid_, chosen);
    const double each = portion * weight / static_cast<double>(choices * parts.size());
    mpz_class total;
    for (const Share& part : parts) total += count_filled(part, each, worker);
    return total * weight;
  });
}

/// The count times the share's multiplicity.
mpz_class Counter::count_filled(const Share& share, double portion, Run& run) {
  const int size = static_cast<int>(share.placed.size()) + share.room();
  const auto by_halves = [&](const Share& part, double each, Run& worker) {
    const std::optional<Halves> halves = Halves::of(grid_, part);
    worker.tick(50'000);
    if (!halves) return std::optional<mpz_class>();
    return std::optional<mpz_class>(part.multiplicity * halves->count(workspaces_, each, worker));
  };
  if (const auto total = by_halves(share, portion, run)) return *total;
  const std::vector<Share> parts = cut_to_fit(grid_, share, run);
  if (parts.empty()) return walk(share, {size, size}, portion, run).total;
  const double each = portion / static_cast<double>(parts.size());
  return sum_over(parts.size(), run, [&](std::size_t job, Run& worker) -> mpz_class {
    const auto total = by_halves(parts[job], each, worker);
    return total ? *total : walk(parts[job], {size, size}, each, worker).total;
  });
}

std::vector<Share> split_for_counting(const Grid& grid, const Share& share, const Wanted& sizes,
                                      std::size_t wanted) {
  const int pieces = sizes.least - static_cast<int>(share.placed.size());
  if (!is_filled_by(share, pieces) || pieces < 14 || pieces > Halves::longest_side) {
    return branch_on_rows(grid, share, sizes.least, wanted, [](std::int64_t /*nanoseconds*/) {});
  }
  const std::vector<Share> parts = without_middle_row(grid, share);
  std::vector<Share> units;
  for (const Share& part : parts) {
    const std::size_t each = wanted / parts.size() + 1;
    for (Share& unit : Sides(grid, part).split(part, each, least_free_columns)) {
      units.push_back(std::move(unit));
    }
  }
  return units;
}

}  // namespace enprise::queens
