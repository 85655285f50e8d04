#include "solve/enumerate.hpp"

#include <algorithm>

#include "enprise/error.hpp"
#include "model/list_checker.hpp"

namespace enprise {
namespace {

constexpr std::uint64_t largest_modulus = (std::uint64_t{1} << 63) - 1;

struct ListEnded {};

}  // namespace

Task enumeration_task(const Session& session, Goal goal, std::optional<Value> value) {
  Task task(session.rules, goal);
  task.value = value;
  task.by_size = session.options.by_size;
  return task;
}

std::uint64_t unit_modulus(std::uint64_t modulus, std::uint64_t divisor) {
  return modulus <= largest_modulus / divisor ? modulus * divisor : 0;
}

void report_count(PartialCount sum, const Options& options, Result& result) {
  const auto reported = [&](mpz_class& count) {
    if (sum.modulus != 0) count %= sum.modulus;
    if (count % sum.divisor != 0) {
      throw InternalError("symmetric counts do not add up to whole classes");
    }
    count /= sum.divisor;
    if (options.modulus != 0) count %= options.modulus;
    return Count(count.get_str());
  };
  result.count = reported(sum.tally.total);
  if (!options.by_size) return;
  std::vector<Count>& counts = result.by_size.emplace();
  for (mpz_class& count : sum.tally.by_size) counts.push_back(reported(count));
  while (!counts.empty() && counts.back() == Count()) counts.pop_back();
}

std::optional<Tally> list_placements(Session& session, Planner& planner, const Task& task) {
  const Rules& rules = task.rules;
  const Poll poll = session.poll();
  std::vector<Symmetry> group;
  if (session.options.distinct) group = symmetries(rules, poll);
  ListChecker checker(rules);
  std::vector<Pick> sorted;
  std::vector<std::uint64_t> listed;
  const auto pass_on = [&](std::span<const Pick> picks) {
    if (session.halt != 0) throw Halted{};
    if (group.size() > 1) {
      sorted.assign(picks.begin(), picks.end());
      std::sort(sorted.begin(), sorted.end());
      if (!is_least_image(rules, group, sorted)) return;
    }
    const std::optional<Value> value = checker.value(picks);
    if (!value || value != task.value.value_or(*value)) {
      throw InternalError("a listed placement failed its own check");
    }
    if (listed.size() <= picks.size()) listed.resize(picks.size() + 1);
    ++listed[picks.size()];
    if (!session.options.on_placement(checker.placement())) throw ListEnded{};
  };
  try {
    planner.list(task, pass_on);
  } catch (const ListEnded&) {
    return std::nullopt;
  }
  Tally tally;
  for (const std::uint64_t count : listed) tally.total += tally.by_size.emplace_back(count);
  return tally;
}

}  // namespace enprise
