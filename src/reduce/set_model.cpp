#include "reduce/set_model.hpp"

#include <algorithm>
#include <tuple>

namespace enprise {
namespace {

constexpr int gone = -1;

/// Renumbers `items`, leaving out those that are gone.
std::vector<int> renumbered(const std::vector<int>& items, const std::vector<int>& numbers) {
  std::vector<int> result;
  result.reserve(items.size());
  for (const int item : items) {
    if (numbers[item] != gone) result.push_back(numbers[item]);
  }
  if (!std::is_sorted(result.begin(), result.end())) std::sort(result.begin(), result.end());
  result.erase(std::unique(result.begin(), result.end()), result.end());
  return result;
}

/// Empty if the orbit cannot be chosen whole.
std::vector<int> orbit_of(const Rules& rules, const SetModel& model, const Symmetry& map,
                          int first) {
  std::vector<int> orbit{first};
  const std::vector<int>& conflicts = model.options[first].conflicts;
  const Pick start = model.options[first].picks[0];
  for (Pick pick = map.apply(rules, start); pick != start; pick = map.apply(rules, pick)) {
    const auto option = find_option(model, pick);
    if (!option || std::binary_search(conflicts.begin(), conflicts.end(), *option)) return {};
    orbit.push_back(*option);
  }
  return orbit;
}

/// Keeps the first target of each orbit, with the weight of them all.
std::vector<int> merge_targets(const Geometry& geometry, const SetModel& model, const Symmetry& map,
                               SetModel& merged) {
  std::vector<int> numbers(model.targets.size(), gone);
  for (std::size_t t = 0; t < model.targets.size(); ++t) {
    const Square start = geometry.square(model.targets[t].square);
    Value length = 1;
    Square at = map.apply(geometry, start);
    for (; at > start; at = map.apply(geometry, at)) ++length;
    if (at != start) continue;
    numbers[t] = static_cast<int>(merged.targets.size());
    merged.targets.push_back({model.targets[t].square, model.targets[t].weight * length, {}});
  }
  return numbers;
}

}  // namespace

std::vector<Pick> SetModel::picks(std::span<const int> chosen) const {
  std::vector<Pick> all = base;
  for (const int option : chosen) {
    all.insert(all.end(), options[option].picks.begin(), options[option].picks.end());
  }
  return all;
}

void SetModel::index_targets() {
  for (Target& target : targets) target.options.clear();
  for (int o = 0; o < options.size(); ++o) {
    for (const int target : options[o].covers) targets[target].options.push_back(o);
  }
}

std::optional<int> find_option(const SetModel& model, Pick pick) {
  const auto found =
      std::partition_point(model.options.begin(), model.options.end(), [&](const Option& option) {
        const Pick first = option.picks[0];
        return std::tie(first.square, first.kind) < std::tie(pick.square, pick.kind);
      });
  if (found == model.options.end() || found->picks[0] != pick) return std::nullopt;
  return static_cast<int>(found - model.options.begin());
}

SetModel quotient(const Rules& rules, const SetModel& model, const Symmetry& map) {
  SetModel merged{{}, {}, model.quota, model.base, model.base_value, false, model.exact};
  const std::vector<int> target_numbers = merge_targets(rules.geometry, model, map, merged);
  std::vector<int> numbers(model.options.size(), gone);
  for (int first = 0; first < model.options.size(); ++first) {
    if (numbers[first] != gone) continue;
    const std::vector<int> orbit = orbit_of(rules, model, map, first);
    if (orbit.empty()) continue;
    Option whole{{}, model.options[first].kind, 0, 0, {}, {}};
    for (const int member : orbit) {
      const Option& part = model.options[member];
      numbers[member] = static_cast<int>(merged.options.size());
      whole.picks.push_back(part.picks[0]);
      whole.kind = std::min(whole.kind, part.kind);
      whole.weight += part.weight;
      whole.conflicts.insert(whole.conflicts.end(), part.conflicts.begin(), part.conflicts.end());
      whole.covers.insert(whole.covers.end(), part.covers.begin(), part.covers.end());
    }
    for (const Pick pick : whole.picks) whole.size += pick.kind == whole.kind ? 1 : 0;
    merged.options.push_back(std::move(whole));
  }
  for (Option& option : merged.options) {
    option.conflicts = renumbered(option.conflicts, numbers);
    option.covers = renumbered(option.covers, target_numbers);
  }
  // Two kinds that the map exchanges come in equal numbers, so the first one's quota serves both.
  for (int k = 0; k < merged.quota.size(); ++k) {
    if (map.apply(rules, {k, 0}).kind < k) merged.quota[k] = 0;
  }
  merged.index_targets();
  return merged;
}

SetModel assume(const SetModel& model, std::span<const int> taken, std::span<const int> dropped) {
  SetModel rest{
      {}, {}, model.quota, model.picks(taken), model.base_value, model.contradictory, model.exact};
  std::vector<int> numbers(model.options.size(), 0);
  std::vector<int> target_numbers(model.targets.size(), 0);
  for (const int option : dropped) numbers[option] = gone;
  for (const int o : taken) {
    const Option& option = model.options[o];
    if (numbers[o] == gone) rest.contradictory = true;
    numbers[o] = gone;
    for (const int rival : option.conflicts) numbers[rival] = gone;
    for (const int target : option.covers) target_numbers[target] = gone;
    rest.base_value += option.weight;
    if (!rest.quota.empty() && (rest.quota[option.kind] -= option.size) < 0) {
      rest.contradictory = true;
    }
  }
  for (std::size_t t = 0; t < model.targets.size(); ++t) {
    if (target_numbers[t] == gone) {
      rest.base_value += model.targets[t].weight;
      continue;
    }
    target_numbers[t] = static_cast<int>(rest.targets.size());
    rest.targets.push_back({model.targets[t].square, model.targets[t].weight, {}});
  }
  int kept = 0;
  for (int& number : numbers) number = number == gone ? gone : kept++;
  for (std::size_t o = 0; o < model.options.size(); ++o) {
    if (numbers[o] == gone) continue;
    const Option& option = model.options[o];
    rest.options.push_back({option.picks, option.kind, option.size, option.weight,
                            renumbered(option.conflicts, numbers),
                            renumbered(option.covers, target_numbers)});
  }
  rest.index_targets();
  return rest;
}

}  // namespace enprise
