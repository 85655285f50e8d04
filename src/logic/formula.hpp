#pragma once

#include <vector>

#include "logic/logic.hpp"

namespace enprise::logic {

struct Term {
  Value weight;
  Literal literal;
};

/// Exactly `total` of the literals hold.
struct Quota {
  Literals literals;
  std::int64_t total;
};

/// Disjoint groups of variables, such as the pieces of each row. At most one of a group holds.
using Family = std::vector<Literals>;

/// A problem in propositional terms, blocking and screens included. Each valid placement is
/// exactly one model.
struct Formula {
  Logic logic;
  std::vector<Pick> picks;  ///< variable v is `picks[v - 1]`; by square, then by kind
  std::vector<Family> families;
  std::vector<Quota> quotas;
  /// The value is `base` plus the weights, all positive, of the terms that hold.
  std::vector<Term> objective;
  Value base = 0;
  bool maximises = true;

  /// The variable of a new piece, or `no` if it may not stand there.
  Literal literal_of(Pick pick) const;
};

/// Throws TooLarge, now or when more is added, past about `most_bytes`.
Formula build_formula(const Rules& rules, std::size_t most_bytes, const Poll& poll);

}  // namespace enprise::logic
