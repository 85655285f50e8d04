#pragma once

#include <gmpxx.h>

#include <optional>
#include <vector>

#include "reduce/task.hpp"

// What is left of a task that is partly done. It is said in pieces and squares, so that it means
// the same whichever engine wrote it.
namespace enprise {

/// Of an optimisation. If its optimum beats the best placement found, and reaches `goal` where
/// there is one, then one of these subproblems has that optimum.
struct Remainder {
  std::optional<Value> goal;
  std::vector<Restriction> open;  ///< smallest first
};

/// Of a count: the heading of a table of subproblems that have decided the same picks. A row is a
/// key, perhaps a score, and the number of ways to get there. The count is the sum, over the rows,
/// of those ways times the ways to finish, all times `factor`.
struct TableHeading {
  /// What one bit of a key says when it is set.
  struct Flag {
    int bit = 0;
    std::vector<Pick> forbidden;
    std::vector<int> covered;  ///< squares
  };
  /// A number in a key: `offset` plus the pieces chosen so far.
  struct Gauge {
    enum class Of { kind, whites_lead, all };
    Of of = Of::all;
    int kind = 0;
    int first_bit = 0;
    int bits = 0;
    std::int64_t offset = 0;
  };

  std::vector<Pick> forced;  ///< in every row, and in no gauge or score
  std::vector<Pick> undecided;
  std::vector<int> open_targets;  ///< squares
  std::vector<Flag> flags;
  std::vector<Gauge> gauges;
  /// If rows have a score, what it must end at. It gains the value, negated if that is minimised,
  /// of the undecided picks that are taken and the open targets that end up covered.
  std::optional<Value> final_score;
  int key_words = 1;
};

struct TableSize {
  std::size_t undecided = 0;  ///< picks
  std::size_t rows = 0;
  int count_words = 1;
  mpz_class factor = 1;
};

}  // namespace enprise
