#pragma once

#include <array>
#include <functional>
#include <span>
#include <vector>

#include "engines/lines/bits.hpp"
#include "engines/lines/cover_grid.hpp"
#include "engines/lines/diagonal_matching.hpp"

namespace enprise::lines {

/// Places pieces on exactly the marked rows and columns, so as to cover the targets where blank
/// ones cross. It heeds the outermost crossings that fit `Words` words, so the caller checks what
/// it finds. One serves one thread.
template <int Words>
class CrossingSearch {
 public:
  /// Takes a placement's options; returns false to end the search.
  using Found = std::function<bool(std::span<const int>)>;

  CrossingSearch(const CoverGrid& grid, const std::vector<int>& order, int pieces, Found found);

  /// Finds every placement that misses at most `misses` crossings, unless that takes more than
  /// `nodes`; false if `found` ended it.
  bool search(Choice choice, const DiagonalMatching& matching, int misses, std::int64_t nodes,
              Run& run);

 private:
  using Set = Bits<Words>;

  struct Candidate {
    Set covers;
    Lines lines;
    int option;
    int gain;
  };

  struct State {
    Set open;
    Lines needed;  ///< marked lines that have no piece yet
    int left;
    int misses;
  };

  /// The candidates among which to branch: those that cover a crossing, or else stand on a line.
  struct Group {
    Set crossing;
    Lines line;
  };

  int lay_out(Choice choice, const DiagonalMatching& matching, State& state);
  /// `from` holds the parent's candidates; `last` is the option it chose, if any.
  bool visit(std::span<Candidate> from, State state, int last);
  int gather(std::span<const Candidate> from, const State& state, int last, Candidate* to);
  int sift(std::span<Candidate> candidates, const State& state);
  bool choose_group(std::span<const Candidate> candidates, State& state, Group& group) const;

  const CoverGrid& grid_;
  const int pieces_;
  const Found found_;
  std::vector<int> row_order_;
  std::vector<int> column_order_;
  std::vector<Candidate> stack_;
  std::vector<int> chosen_;
  std::vector<int> crossings_;
  /// Crossings of which no piece covers more than two.
  Set apart_{};
  /// The crossings that a gain counts.
  Set scored_{};
  /// The lines that have a candidate of each gain, and then of at least that gain.
  std::array<Lines, Set::capacity + 2> lines_by_gain_{};
  std::int64_t nodes_left_ = 0;
  Run* run_ = nullptr;
};

}  // namespace enprise::lines
