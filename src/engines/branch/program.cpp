#include "engines/branch/program.hpp"

#include <algorithm>
#include <numeric>

namespace enprise::branch {

Program::Program(const Part& part, const Poll& poll) : part(part), costs(part.costs) {
  for (const Value prize : part.prizes) costs.push_back(-prize);
  Value divisor = 0;
  for (const Value cost : costs) divisor = divisor == 1 ? 1 : std::gcd(divisor, cost);
  unit = std::max<Value>(divisor, 1);
  for (Value& cost : costs) {
    cost /= unit;
    (cost < 0 ? least_cost : most_cost) += cost;
  }
  for (int target = 0; target < part.targets(); ++target) {
    Inequality& covered = inequalities.emplace_back();
    covered.terms.reserve(part.coverers[target].size() + 1);
    for (const int option : part.coverers[target]) covered.terms.push_back({option, 1});
    if (part.prizes.empty()) {
      covered.least = 1;
    } else {
      covered.terms.push_back({part.size() + target, -1});
    }
    poll(50 + 2 * std::ssize(covered.terms));
  }
  for (int kind = 0; kind < part.quota.size(); ++kind) {
    for (const int sign : {1, -1}) {
      Inequality& quota = inequalities.emplace_back();
      quota.least = sign * part.quota[kind];
      for (int option = 0; option < part.size(); ++option) {
        if (part.kinds[option] == kind) quota.terms.push_back({option, sign});
      }
    }
  }
  add_clique_cover(part, inequalities, poll);
}

std::optional<Value> Program::cost_of(std::span<const int> choice) const {
  std::vector<char> blocked(part.size());
  std::vector<char> covered(part.targets());
  std::vector<std::int64_t> sizes(part.quota.size());
  Value cost = 0;
  for (const int option : choice) {
    if (blocked[option] != 0) return std::nullopt;
    for (const int rival : part.conflicts[option]) blocked[rival] = 1;
    for (const int target : part.covers[option]) covered[target] = 1;
    if (!sizes.empty()) ++sizes[part.kinds[option]];
    cost += costs[option];
  }
  for (int target = 0; target < part.targets(); ++target) {
    if (part.prizes.empty() && covered[target] == 0) return std::nullopt;
    if (!part.prizes.empty() && covered[target] != 0) cost += costs[part.size() + target];
  }
  return sizes == part.quota ? std::optional(cost) : std::nullopt;
}

}  // namespace enprise::branch
