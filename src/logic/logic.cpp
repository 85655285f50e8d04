#include "logic/logic.hpp"

#include <algorithm>

namespace enprise::logic {
namespace {

/// Sorts a disjunction and drops what adds nothing. False if it always holds.
bool simplify(Literals& literals) {
  std::erase(literals, no);
  std::sort(literals.begin(), literals.end());
  literals.erase(std::unique(literals.begin(), literals.end()), literals.end());
  return std::none_of(literals.begin(), literals.end(), [&](Literal literal) {
    return literal == yes ||
           (literal < 0 && std::binary_search(literals.begin(), literals.end(), -literal));
  });
}

}  // namespace

void Logic::require(Literals clause) {
  if (!simplify(clause)) return;
  charge((clause.size() + 1) * 2 * sizeof(Literal));
  clauses_.insert(clauses_.end(), clause.begin(), clause.end());
  clauses_.push_back(0);
  ++clause_count_;
}

Literal Logic::any(Literals inputs) {
  if (!simplify(inputs)) return yes;
  if (inputs.size() <= 1) return inputs.empty() ? no : inputs[0];
  const auto [entry, is_new] = gates_.emplace(inputs, variables_ + 1);
  if (!is_new) return entry->second;
  constexpr std::size_t bytes_per_gate = 100;
  charge(bytes_per_gate + inputs.size() * sizeof(Literal));
  const Literal gate = fresh();
  for (const Literal input : inputs) require({-input, gate});
  inputs.push_back(-gate);
  require(std::move(inputs));
  return gate;
}

Literal Logic::all(Literals inputs) {
  for (Literal& input : inputs) input = -input;
  return -any(std::move(inputs));
}

void Logic::charge(std::size_t bytes) {
  bytes_ += bytes;
  if (bytes_ > most_bytes_) throw TooLarge{};
  poll_(static_cast<std::int64_t>(bytes) * 3 + 20);
}

}  // namespace enprise::logic
