// The share that looks largest is split next. A whole orbit of squares is decided at once, so that
// shares which are images of each other are kept once, and the rest keep their own symmetry.

#include "reduce/split.hpp"

#include <algorithm>
#include <iterator>
#include <numeric>
#include <optional>
#include <utility>

#include "enprise/error.hpp"

namespace enprise {
namespace {

constexpr int largest_orbit_counted = 16;

struct Share {
  std::vector<int> taken;
  std::vector<int> dropped;  // sorted
  std::vector<int> maps;     // the symmetries that it still has
  int multiplicity = 1;
  /// The chance that a placement lies in it. Only products, which every machine rounds alike.
  double weight = 1;
  int next = 0;  // in the order of deciding; earlier options are decided
};

std::int64_t reach_of(const Rules& rules, const Option& option) {
  return std::ssize(rules.has_targets() ? option.covers : option.conflicts);
}

/// An army's strongest kind comes first, as it does in a search; else the order is that of reading.
std::vector<int> deciding_order(const Rules& rules, const SetModel& model) {
  std::vector<std::int64_t> strength(rules.kinds.size());
  for (const Option& option : model.options) {
    if (rules.has_army) strength[option.kind] += reach_of(rules, option);
  }
  std::vector<int> order(model.options.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](int a, int b) {
    return strength[model.options[a].kind] > strength[model.options[b].kind];
  });
  return order;
}

/// A guess at the share of the options that a placement holds, where there is no army.
double density_of(const Rules& rules, const SetModel& model) {
  std::int64_t reach = 0;
  for (const Option& option : model.options) reach += reach_of(rules, option);
  const std::int64_t options = std::ssize(model.options);
  return std::min(static_cast<double>(2 * options) / static_cast<double>(2 * options + reach), 0.5);
}

/// A count decides every subset of an orbit, so on a torus it can afford only the maps that keep
/// each line in place. The first of those lines is what a sweep would otherwise remember
/// throughout.
std::vector<Symmetry> group_to_split_by(const Task& task, const Poll& poll) {
  constexpr int most_squares_shifted = 1024;
  const Geometry& geometry = task.rules.geometry;
  std::vector<Symmetry> plain = symmetries(task, poll, false);
  if (geometry.wrap == Wrap::none || geometry.size() > most_squares_shifted) return plain;
  std::vector<Symmetry> group = symmetries(task, poll);
  if (task.goal == Goal::optimise) return group;
  const bool is_row = geometry.wrap == Wrap::cylinder || geometry.columns <= geometry.rows;
  if ((is_row ? geometry.columns : geometry.rows) > largest_orbit_counted) return plain;
  std::erase_if(group, [&](const Symmetry& map) {
    return map.transposes ||
           (is_row ? map.flips_rows || map.down != 0 : map.flips_columns || map.right != 0);
  });
  return group.size() > plain.size() ? group : plain;
}

class UnitSplitter {
 public:
  UnitSplitter(const Task& task, const SetModel& model, const Poll& poll)
      : task_(task), model_(model), poll_(poll), options_of_kind_(task.rules.kinds.size()) {
    for (const Option& option : model.options) ++options_of_kind_[option.kind];
  }

  std::vector<Unit> split(std::size_t wanted) {
    std::vector<Share> open(1);
    open[0].maps.resize(group_.size());
    std::iota(open[0].maps.begin(), open[0].maps.end(), 0);
    std::vector<Share> shares;
    const auto lighter = [](const Share& a, const Share& b) { return a.weight < b.weight; };
    while (!open.empty() && open.size() + shares.size() < 2 * wanted) {
      const auto heaviest = std::max_element(open.begin(), open.end(), lighter);
      double total = 0;
      for (const Share& share : open) total += share.weight;
      if (heaviest->weight * static_cast<double>(wanted) <= total) break;
      Share share = std::move(*heaviest);
      open.erase(heaviest);
      while (share.next < std::ssize(model_.options) && !can_take(share, order_[share.next]))
        ++share.next;
      if (share.next == std::ssize(model_.options)) {
        shares.push_back(std::move(share));
      } else {
        branch(share, open);
      }
    }
    std::move(open.begin(), open.end(), std::back_inserter(shares));
    std::stable_sort(shares.rbegin(), shares.rend(), lighter);
    std::vector<Unit> units;
    units.reserve(shares.size());
    for (const Share& share : shares) {
      Unit& unit = units.emplace_back(Unit{{model_.picks(share.taken)}, share.multiplicity});
      for (const int option : share.dropped) {
        unit.restriction.forbidden.push_back(model_.options[option].picks[0]);
      }
    }
    return units;
  }

 private:
  bool can_take(const Share& share, int option) const {
    poll_(50);
    const Option& candidate = model_.options[option];
    std::int64_t of_its_kind = 0;
    for (const int other : share.taken) {
      const std::vector<int>& conflicts = candidate.conflicts;
      if (other == option || std::binary_search(conflicts.begin(), conflicts.end(), other)) {
        return false;
      }
      of_its_kind += model_.options[other].kind == candidate.kind ? 1 : 0;
    }
    return (model_.quota.empty() || of_its_kind < model_.quota[candidate.kind]) &&
           !std::binary_search(share.dropped.begin(), share.dropped.end(), option);
  }

  std::vector<int> image(int map, std::vector<int> options) const {
    for (int& option : options) {
      const Pick pick = group_[map].apply(task_.rules, model_.options[option].picks[0]);
      option = find_option(model_, pick).value();
    }
    std::sort(options.begin(), options.end());
    return options;
  }

  void branch(const Share& share, std::vector<Share>& into) const {
    std::vector<int> orbit;
    orbit.reserve(share.maps.size());
    for (const int map : share.maps) orbit.push_back(image(map, {order_[share.next]})[0]);
    std::sort(orbit.begin(), orbit.end());
    orbit.erase(std::unique(orbit.begin(), orbit.end()), orbit.end());
    const auto add = [&](const std::vector<int>& taken, const std::vector<int>& dropped) {
      if (auto child = narrow(share, taken, dropped)) into.push_back(std::move(*child));
    };
    if (task_.goal == Goal::optimise) {
      // If any of the orbit is taken, some image of the placement has the first.
      add({orbit[0]}, {});
      return add({}, orbit);
    }
    if (orbit.size() > largest_orbit_counted) throw InternalError("an orbit is too large to split");
    for (unsigned subset = 0; subset < 1U << orbit.size(); ++subset) {
      std::vector<int> taken;
      std::vector<int> dropped;
      for (std::size_t i = 0; i < orbit.size(); ++i) {
        ((subset >> i & 1) != 0 ? taken : dropped).push_back(orbit[i]);
      }
      add(taken, dropped);
    }
  }

  /// The chance that the share's next option is taken.
  double density_in(const Share& share) const {
    if (model_.quota.empty()) return density_;
    const int kind = model_.options[order_[share.next]].kind;
    const auto of_its_kind = [&](const std::vector<int>& options) {
      return std::count_if(options.begin(), options.end(),
                           [&](int option) { return model_.options[option].kind == kind; });
    };
    const std::int64_t taken = of_its_kind(share.taken);
    const std::int64_t left = options_of_kind_[kind] - taken - of_its_kind(share.dropped);
    return std::min(static_cast<double>(model_.quota[kind] - taken) / static_cast<double>(left),
                    0.9);
  }

  /// Null if the choice breaks the rules, or an image of it stands for it.
  std::optional<Share> narrow(Share share, const std::vector<int>& taken,
                              const std::vector<int>& dropped) const {
    const double density = density_in(share);
    for (const int option : taken) {
      if (!can_take(share, option)) return std::nullopt;
      share.taken.push_back(option);
      share.weight *= density;
    }
    for (const int option : dropped) {
      share.dropped.insert(std::lower_bound(share.dropped.begin(), share.dropped.end(), option),
                           option);
      share.weight *= 1 - density;
    }
    const std::vector<int> maps = std::exchange(share.maps, {});
    for (const int map : maps) {
      const std::vector<int> mapped = image(map, taken);
      if (mapped < taken) return std::nullopt;
      if (mapped == taken) share.maps.push_back(map);
    }
    share.multiplicity *= static_cast<int>(maps.size() / share.maps.size());
    return share;
  }

  const Task& task_;
  const SetModel& model_;
  const Poll& poll_;
  std::vector<std::int64_t> options_of_kind_;
  const std::vector<int> order_ = deciding_order(task_.rules, model_);
  const std::vector<Symmetry> group_ = group_to_split_by(task_, poll_);
  const double density_ = density_of(task_.rules, model_);
};

}  // namespace

std::vector<Unit> split_by_squares(const Task& task, const SetModel& model, std::size_t wanted,
                                   const Poll& poll) {
  if (model.contradictory || model.options.empty()) return {Unit{{task.restriction.forced}}};
  return UnitSplitter(task, model, poll).split(wanted);
}

}  // namespace enprise
