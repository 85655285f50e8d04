#include "engines/frontier/heading.hpp"

#include <map>
#include <utility>

namespace enprise::frontier {

TableHeading heading_of(const SetModel& model, std::span<const Plan* const> plans,
                        std::size_t position) {
  const Plan& plan = *plans[0];
  TableHeading heading{.forced = model.base, .key_words = plan.key_words()};
  for (const Counter& counter : plan.counters) {
    heading.gauges.push_back({counter.of, static_cast<int>(heading.gauges.size()), counter.shift,
                              counter.bits, static_cast<std::int64_t>(counter.value(plan.start))});
  }
  Seats seats(plan, model);
  seats.move_to(position);
  std::map<int, TableHeading::Flag> flags;
  const auto describe = [&](int item, std::vector<Pick>& picks, std::vector<int>& squares) {
    if (item >= model.options.size()) {
      return squares.push_back(model.targets[item - model.options.size()].square);
    }
    picks.insert(picks.end(), model.options[item].picks.begin(), model.options[item].picks.end());
  };
  for (const Plan* later : plans) {
    for (const Step& step : std::span(later->steps).subspan(later == &plan ? position : 0)) {
      for (const int item : step.settles) {
        describe(item, heading.undecided, heading.open_targets);
        const int bit = seats.bit_of(item);
        if (bit != no_bit) describe(item, flags[bit].forbidden, flags[bit].covered);
      }
    }
  }
  for (auto& [bit, flag] : flags) heading.flags.emplace_back(std::move(flag)).bit = bit;
  return heading;
}

std::optional<std::size_t> find_position(const SetModel& model, std::span<const Plan* const> plans,
                                         std::size_t undecided,
                                         const std::function<bool(std::size_t)>& fits) {
  std::size_t ahead = 0;
  for (const Plan* later : plans.subspan(1)) ahead += picks_of(model, later->steps).size();
  const std::span<const Step> steps = plans[0]->steps;
  for (std::size_t position = steps.size(); position-- > 0 && ahead <= undecided;) {
    ahead += picks_of(model, steps.subspan(position, 1)).size();
    if (ahead == undecided && fits(position)) return position;
  }
  return std::nullopt;
}

std::vector<Pick> choices_of(const SetModel& model) {
  std::vector<Pick> picks;
  picks.reserve(model.options.size());
  for (const Option& option : model.options) picks.push_back(option.picks[0]);
  return picks;
}

std::vector<Pick> picks_of(const SetModel& model, std::span<const Step> steps) {
  std::vector<Pick> picks;
  for (const Step& step : steps) {
    for (const int item : step.settles) {
      if (item >= model.options.size()) continue;
      picks.insert(picks.end(), model.options[item].picks.begin(), model.options[item].picks.end());
    }
  }
  return picks;
}

}  // namespace enprise::frontier
