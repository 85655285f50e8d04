// Half of the pieces end on some row, and the rest stand below it. For each such row both parts are
// listed, and the pairs without a conflict are counted many at a time.
#include "engines/queens/median.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include "engines/queens/position.hpp"
#include "engines/queens/walk.hpp"

namespace enprise::queens {
namespace {

/// The median and the pieces above it. They are the larger part, as the median is confined.
int upper_pieces(int pieces) { return (pieces + 1) / 2; }

struct Lister {
  /// Lists the union of `marks` and those of each way to add `pieces` to the position.
  void list(Position& position, int pieces, Word marks) {
    if (pieces == 0) return batch.add(1, [&](Word* out) { return std::fill_n(out, 1, marks); });
    if (pieces == 1) return list_last(position, marks);
    Position next;
    while (position.room() >= pieces) {
      const OpenRow tightest = position.take_tightest();
      run.tick(std::int64_t{20} * std::popcount(tightest.squares));
      for_each_one(tightest.squares, [&](int column) {
        const Square square{tightest.row, column};
        next.follow(position, grid.conflicts(square));
        list(next, pieces - 1, marks | seam.marks[grid.index(square)]);
      });
    }
  }

  void list_last(const Position& position, Word marks) {
    batch.add(position.rows().size() * widest, [&](Word* out) {
      for (const OpenRow open : position.rows()) {
        const Word* row_marks = &seam.marks[grid.index({open.row, 0})];
        for_each_one(open.squares, [&](int column) { *out++ = marks | row_marks[column]; });
      }
      return out;
    });
  }

  const Grid& grid;
  const Seam& seam;
  PairCounter::Batch& batch;
  Run& run;
};

}  // namespace

std::optional<Medians> Medians::of(const Grid& grid, const Share& share) {
  Medians medians(grid);
  for (int row = 0; row + 1 < grid.rows(); ++row) {
    if (share.open[row] == 0) continue;
    const Word upper_rows = bit(row + 1) - 1;
    std::vector<Word> below = part_of(share.open, ~upper_rows, ~Word{0});
    std::optional<Seam> seam =
        seam_between(grid, part_of(share.open, upper_rows, ~Word{0}), below, true);
    if (!seam) return std::nullopt;
    medians.cuts_.push_back({row, part_of(share.open, bit(row) - 1, ~Word{0}), std::move(below),
                             std::move(*seam), medians_of(grid, share, row)});
  }
  return medians;
}

/// Only symmetries that leave every piece on its row keep the median the median.
std::vector<Medians::Columns> Medians::medians_of(const Grid& grid, const Share& share, int row) {
  std::vector<Word> images(grid.columns());
  for (const Symmetry& map : share.group) {
    const auto keeps = [&](int kept) { return grid.image(map, {kept, 0}).row == kept; };
    if (map.transposes || !keeps(0) || !keeps(1)) continue;
    for_each_one(share.open[row], [&](int column) {
      images[column] |= bit(grid.image(map, {row, column}).column);
    });
  }
  std::map<int, Word> by_weight;
  for_each_one(share.open[row], [&](int column) {
    if (std::countr_zero(images[column]) != column) return;
    by_weight[std::popcount(images[column])] |= bit(column);
  });
  std::vector<Columns> medians;
  medians.reserve(by_weight.size());
  for (const auto& [weight, columns] : by_weight) medians.push_back({columns, weight});
  return medians;
}

double Medians::nanoseconds(const Cut& cut, Word columns, int pieces,
                            const PairCounter& pairs) const {
  const int above = upper_pieces(pieces) - 1;
  const int below = pieces - above - 1;
  std::vector<Word> open = cut.above;
  subtract_row(open, {grid_.conflicts({cut.row, std::countr_zero(columns)}), open.size()});
  const Estimate upper = estimate_walk(grid_, open, above, above);
  const Estimate lower = estimate_walk(grid_, cut.below, below, below);
  const double medians = std::popcount(columns);
  if (upper.placements * lower.placements == 0) return 0;
  return medians * (upper.nanoseconds + 2 * upper.placements) + lower.nanoseconds +
         2 * lower.placements +
         pairs.cost(medians * upper.placements, lower.placements, cut.seam.bits);
}

double Medians::nanoseconds(int pieces, const PairCounter& pairs) const {
  double sum = 0;
  for (const Cut& cut : cuts_) {
    for (const Columns& medians : cut.medians) {
      sum += nanoseconds(cut, medians.columns, pieces, pairs);
    }
  }
  return sum;
}

mpz_class Medians::count(int pieces, std::span<Workspace> workspaces, double portion,
                         Run& run) const {
  struct Job {
    double nanoseconds;
    const Cut* cut;
    Columns medians;
  };
  // A job lists the lower part for itself, so rows are divided only as far as threads need it.
  const int slices = std::max(1, run.threads() / 3);
  std::vector<Job> jobs;
  double all_nanoseconds = 0;
  for (const Cut& cut : cuts_) {
    for (const Columns& medians : cut.medians) {
      std::vector<Word> sliced(slices);
      int dealt = 0;
      for_each_one(medians.columns, [&](int column) { sliced[dealt++ % slices] |= bit(column); });
      for (const Word columns : std::span(sliced).first(std::min(slices, dealt))) {
        const double cost = 1 + nanoseconds(cut, columns, pieces, workspaces[0].pairs);
        jobs.push_back({cost, &cut, {columns, medians.weight}});
        all_nanoseconds += cost;
        run.tick(20'000);
      }
    }
  }
  std::stable_sort(jobs.begin(), jobs.end(),
                   [](const Job& a, const Job& b) { return a.nanoseconds > b.nanoseconds; });
  mpz_class total;
  std::mutex mutex;
  run.parallel(jobs.size(), [&](std::size_t index, Run& worker) {
    const Job& job = jobs[index];
    const mpz_class part =
        count(*job.cut, job.medians.columns, pieces, workspaces[worker.worker()].pairs, worker);
    worker.advance(portion * job.nanoseconds / all_nanoseconds);
    const std::lock_guard lock(mutex);
    total += part * job.medians.weight;
  });
  return total;
}

mpz_class Medians::count(const Cut& cut, Word columns, int pieces, PairCounter& pairs,
                         Run& run) const {
  const int above = upper_pieces(pieces) - 1;
  const int below = pieces - above - 1;
  if (Position(cut.above).room() < above || Position(cut.below).room() < below) return 0;
  const auto upper = [&](PairCounter::Batch& batch) {
    for_each_one(columns, [&](int column) {
      const Square median{cut.row, column};
      Position position(cut.above);
      position.follow(position, grid_.conflicts(median));
      Lister{grid_, cut.seam, batch, run}.list(position, above,
                                               cut.seam.marks[grid_.index(median)]);
    });
  };
  const auto lower = [&](PairCounter::Batch& batch) {
    Position position(cut.below);
    Lister{grid_, cut.seam, batch, run}.list(position, below, 0);
  };
  return pairs.count(upper, lower, cut.seam.bits, run);
}

}  // namespace enprise::queens
