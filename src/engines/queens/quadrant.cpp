#include "engines/queens/quadrant.hpp"

#include <utility>

#include "model/cpu.hpp"

namespace enprise::queens {
namespace {

/// Joins are cut to this many pairs, to bound their time and memory.
constexpr std::size_t longest_join = std::size_t{1} << 18;
/// An unsorted filling is its rows, its inner word and its outer word.
constexpr std::size_t filling_words = 3;

int rank_among(Word members, int member) { return std::popcount(members & (bit(member) - 1)); }

}  // namespace

void Fillings::join(const Fillings& other, const Vectors& vectors, PairCounter::Batch& batch,
                    Run& run) const {
  const std::size_t all_rows = starts_.size() - 2;
  for (const std::uint32_t rows : row_sets_) {
    Parts few = using_rows(rows);
    Parts many = other.using_rows(all_rows ^ rows);
    if (few.size > many.size) std::swap(few, many);
    run.tick(10);
    while (few.size != 0) {
      Parts some = few;
      if (few.size * many.size > longest_join) some.size = 1 + longest_join / many.size;
      batch.add(some.size * many.size, [&](Word* out) { return vectors.join(some, many, out); });
      run.tick(static_cast<std::int64_t>(some.size * many.size / 4));
      few = {few.inner + some.size, few.outer + some.size, few.size - some.size};
    }
  }
}

Quadrant::Quadrant(const Grid& grid, Row open, Word rows, Word columns, const Seam& inner,
                   const Seam& outer)
    : height_(std::popcount(rows)),
      columns_(columns),
      spots_(static_cast<std::size_t>(std::popcount(columns)) * height_) {
  const auto gather = [&](const Word* squares, Squares& into) {
    for_each_one(rows, [&](int row) {
      for_each_one(squares[row] & columns, [&](int column) {
        into[rank_among(columns, column)] |= 1U << rank_among(rows, row);
      });
    });
  };
  with_best_cpu([&] {
    gather(open.data(), open_);
    for_each_one(rows, [&](int row) {
      for_each_one(open[row] & columns, [&](int column) {
        Spot& spot = spots_[rank_among(columns, column) * height_ + rank_among(rows, row)];
        gather(grid.conflicts({row, column}), spot.conflicts);
        spot.inner = inner.marks[grid.index({row, column})];
        spot.outer = outer.marks[grid.index({row, column})];
      });
    });
  });
}

struct Quadrant::Filler {
  /// Fills the columns in `left`, of which there are at least two.
  void descend(Word left, const Squares& open, Word rows, Word inner, Word outer) {
    const int column = std::countr_zero(left);
    left &= left - 1;
    const int next = std::countr_zero(left);
    const Spot* spots = &quadrant.spots_[static_cast<std::size_t>(column) * quadrant.height_];
    if (left != bit(next)) {
      for_each_one(open[column], [&](int row) {
        const Spot& spot = spots[row];
        Squares rest;
        for (int i = 0; i < longest_quadrant; ++i) rest[i] = open[i] & ~spot.conflicts[i];
        descend(left, rest, rows | bit(row), inner | spot.inner, outer | spot.outer);
      });
      return;
    }
    Word* out = found.make_room(filling_words * longest_quadrant * longest_quadrant, run);
    for_each_one(open[column], [&](int row) {
      const Spot& spot = spots[row];
      out = finish(next, open[next] & ~spot.conflicts[next], rows | bit(row), inner | spot.inner,
                   outer | spot.outer, out);
    });
    found.end_at(out);
    run.tick(50);
  }

  Word* finish(int column, Word open, Word rows, Word inner, Word outer, Word* out) const {
    const Spot* spots = &quadrant.spots_[static_cast<std::size_t>(column) * quadrant.height_];
    for_each_one(open, [&](int row) {
      *out++ = rows | bit(row);
      *out++ = inner | spots[row].inner;
      *out++ = outer | spots[row].outer;
    });
    return out;
  }

  void start(Word columns) {
    found.clear();
    if (std::popcount(columns) >= 2) return descend(columns, quadrant.open_, 0, 0, 0);
    Word* out = found.make_room(filling_words * longest_quadrant, run);
    if (columns == 0) return found.end_at(std::fill_n(out, filling_words, 0));
    const int column = std::countr_zero(columns);
    found.end_at(finish(column, quadrant.open_[column], 0, 0, 0, out));
  }

  const Quadrant& quadrant;
  Words& found;
  Run& run;
};

void Quadrant::fill(Word columns, Fillings& fillings, Words& scratch, Run& run) const {
  Word own = 0;
  for_each_one(columns & columns_, [&](int column) { own |= bit(rank_among(columns_, column)); });
  Filler{*this, scratch, run}.start(own);

  const std::span<const Word> found = scratch.all();
  fillings.inner_.reset(found.size() / filling_words, run);
  fillings.outer_.reset(found.size() / filling_words, run);
  std::vector<std::uint32_t>& starts = fillings.starts_;
  starts.assign(bit(height_) + 1, 0);
  fillings.row_sets_.clear();
  for (std::size_t i = 0; i < found.size(); i += filling_words) ++starts[found[i]];
  std::uint32_t end = 0;
  for (std::uint32_t rows = 0; rows < starts.size(); ++rows) {
    if (starts[rows] != 0) fillings.row_sets_.push_back(rows);
    starts[rows] = end += starts[rows];
  }
  for (std::size_t i = 0; i < found.size(); i += filling_words) {
    const std::uint32_t place = --starts[found[i]];
    fillings.inner_.data()[place] = found[i + 1];
    fillings.outer_.data()[place] = found[i + 2];
    if (i % (filling_words << 16) == 0) run.tick(i == 0 ? std::ssize(starts) : 100'000);
  }
}

}  // namespace enprise::queens
