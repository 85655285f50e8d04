#include "solve/enumerate.hpp"

#include <algorithm>

#include "enprise/error.hpp"
#include "model/checker.hpp"

namespace enprise {
namespace {

constexpr std::uint64_t largest_modulus = (std::uint64_t{1} << 63) - 1;

void divide_exactly(mpz_class& sum, std::size_t order) {
  if (sum % order != 0) throw InternalError("symmetric counts do not add up to whole classes");
  sum /= order;
}

/// Burnside's lemma: the classes number the mean of the placements that each symmetry fixes.
Tally count_classes(Session& session, Planner& planner, Task task) {
  const Poll poll = session.poll();
  const std::vector<Symmetry> group = symmetries(task.rules, poll);
  // The sum must be known modulo the modulus times the order, for the division to come out right.
  task.modulus = task.modulus <= largest_modulus / group.size() ? task.modulus * group.size() : 0;
  Tally sum;
  for (const auto& [map, size] : conjugacy_classes(task.rules.geometry, group, poll)) {
    task.fixed_by = map.is_identity() ? std::nullopt : std::optional(map);
    sum.add(planner.count(task), size);
  }
  divide_exactly(sum.total, group.size());
  for (mpz_class& count : sum.by_size) divide_exactly(count, group.size());
  return sum;
}

struct ListEnded {};

}  // namespace

Task enumeration_task(const Session& session, Goal goal, std::optional<Value> value) {
  Task task(session.rules, goal);
  task.value = value;
  task.by_size = session.options.by_size;
  if (session.options.modulus <= largest_modulus) task.modulus = session.options.modulus;
  return task;
}

Tally count_placements(Session& session, Planner& planner, const Task& task) {
  session.begin_stretch(0, 1);
  return session.options.distinct ? count_classes(session, planner, task) : planner.count(task);
}

std::optional<Tally> list_placements(Session& session, Planner& planner, const Task& task) {
  const Rules& rules = task.rules;
  const Poll poll = session.poll();
  std::vector<Symmetry> group;
  if (session.options.distinct) group = symmetries(rules, poll);
  Checker checker(rules);
  Placement placement = rules.placement();
  std::vector<Pick> sorted;
  std::vector<std::uint64_t> listed;
  const auto pass_on = [&](std::span<const Pick> picks) {
    if (session.halt != 0) throw Halted{};
    if (group.size() > 1) {
      sorted.assign(picks.begin(), picks.end());
      std::sort(sorted.begin(), sorted.end());
      if (!is_least_image(rules, group, sorted)) return;
    }
    for (PieceGroup& pieces : placement) pieces.squares.clear();
    for (const Pick pick : picks) {
      placement[pick.kind].squares.insert(rules.geometry.square(pick.square));
    }
    const std::optional<Value> value = checker.value(placement);
    if (!value || value != task.value.value_or(*value)) {
      throw InternalError("a listed placement failed its own check");
    }
    if (listed.size() <= picks.size()) listed.resize(picks.size() + 1);
    ++listed[picks.size()];
    if (!session.options.on_placement(placement)) throw ListEnded{};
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
