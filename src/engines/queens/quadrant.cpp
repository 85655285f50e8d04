#include "engines/queens/quadrant.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>

#include "model/cpu.hpp"

namespace enprise::queens {
namespace {

/// Joins are cut to this many pairs, to bound their time and memory.
constexpr std::size_t longest_join = std::size_t{1} << 13;
/// An unsorted filling is its inner word, then its outer one.
constexpr std::size_t filling_words = 2;
constexpr int spots_per_column = longest_quadrant + 1;

int rank_among(Word members, int member) { return std::popcount(members & (bit(member) - 1)); }

}  // namespace

void Fillings::join(const Fillings& other, const Vectors& vectors, PairCounter::Batch& batch,
                    Run& run) const {
  if (other.inner_.size() < inner_.size()) return other.join(*this, vectors, batch, run);
  const Parts partners{other.inner_.data(), other.outer_.data(), other.inner_.size()};
  const std::size_t at_once = 1 + longest_join / (other.most_alike_ + 1);
  for (std::size_t first = 0; first < inner_.size(); first += at_once) {
    const Parts some{inner_.data() + first, outer_.data() + first,
                     std::min(at_once, inner_.size() - first)};
    batch.add(some.size * other.most_alike_,
              [&](Word* out) { return vectors.join(some, partners, other.starts_, out); });
    run.tick(static_cast<std::int64_t>(some.size * (2 + other.most_alike_ / 16)));
  }
}

Quadrant::Quadrant(const Grid& grid, Row open, Word rows, Word columns, const Seam& inner,
                   const Seam& outer)
    : height_(std::popcount(rows)),
      columns_(columns),
      spots_(static_cast<std::size_t>(std::popcount(columns)) * spots_per_column) {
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
        Spot& spot = spots_[rank_among(columns, column) * spots_per_column + rank_among(rows, row)];
        gather(grid.conflicts({row, column}), spot.conflicts);
        const std::size_t square = grid.index({row, column});
        spot.marks = Marks{inner.marks[square] | bit(rows_start + rank_among(rows, row)),
                           outer.marks[square]};
      });
    });
  });
}

struct Quadrant::Filler {
  void start(Word columns) {
    found.clear();
    if (std::popcount(columns) >= 2) return descend(columns, quadrant.open_, Marks{});
    Word* out = found.make_room(filling_words * longest_quadrant, run);
    if (columns == 0) return found.end_at(std::fill_n(out, filling_words, 0));
    const int column = std::countr_zero(columns);
    found.end_at(finish(spots(column), quadrant.open_[column], Marks{}, out));
  }

  /// Fills the columns in `left`, of which there are at least two.
  void descend(Word left, const Squares& open, Marks marks) {
    with_best_cpu([&] {
      const int column = std::countr_zero(left);
      const Word rest = left ^ bit(column);
      if (std::has_single_bit(rest)) return finish_two(column, std::countr_zero(rest), open, marks);
      for_each_one(open[column], [&](int row) {
        const Spot& spot = spots(column)[row];
        Squares spared;
        for (int i = 0; i < longest_quadrant; ++i) spared[i] = open[i] & ~spot.conflicts[i];
        deeper(rest, spared, marks | spot.marks);
      });
    });
  }

  [[gnu::noinline]] void deeper(Word left, const Squares& open, Marks marks) {
    descend(left, open, marks);
  }

  void finish_two(int column, int last, const Squares& open, Marks marks) {
    Word* out = found.make_room(filling_words * longest_quadrant * longest_quadrant, run);
    for_each_one(open[column], [&](int row) {
      const Spot& spot = spots(column)[row];
      out = finish(spots(last), open[last] & ~spot.conflicts[last], marks | spot.marks, out);
    });
    found.end_at(out);
    run.tick(30);
  }

  /// Writes four fillings at a time, wanted or not, which costs less than a mispredicted branch.
  static Word* finish(const Spot* column, unsigned open, Marks marks, Word* out) {
    Word* const end = out + filling_words * std::popcount(open);
    do {
      for (int i = 0; i < 4; ++i, out += filling_words, open &= open - 1) {
        const Marks filled =
            marks | column[std::countr_zero(open | (1U << longest_quadrant))].marks;
        std::memcpy(out, &filled, sizeof(filled));
      }
    } while (open != 0);
    return end;
  }

  const Spot* spots(std::size_t column) const {
    return &quadrant.spots_[column * spots_per_column];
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
  for (std::size_t i = 0; i < found.size(); i += filling_words) ++starts[found[i] >> rows_start];
  fillings.most_alike_ = *std::max_element(starts.begin(), starts.end());
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  run.tick(std::ssize(starts) + std::ssize(found));
  Word* const inner = fillings.inner_.data();
  Word* const outer = fillings.outer_.data();
  for (std::size_t i = 0; i < found.size(); i += filling_words) {
    const std::uint32_t place = --starts[found[i] >> rows_start];
    inner[place] = found[i];
    outer[place] = found[i + 1];
  }
}

}  // namespace enprise::queens
