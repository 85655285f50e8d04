#include "engines/frontier/images.hpp"

#include <algorithm>

namespace enprise::frontier {

Images::Images(const Task& task, const SetModel& model, const Plan& plan, const Poll& poll)
    : rules_(task.rules),
      model_(model),
      steps_(model.options.size() + model.targets.size(), elsewhere) {
  constexpr int most_squares_shifted = 2500;
  group_ = symmetries(task, poll, rules_.geometry.size() <= most_squares_shifted);
  for (std::size_t s = 0; s < plan.steps.size(); ++s) {
    for (const int item : plan.steps[s].settles) steps_[item] = s;
  }
}

int Images::image(const Symmetry& map, int item) const {
  const int options = static_cast<int>(model_.options.size());
  if (map.is_identity()) return item;
  if (item < options) {
    return find_option(model_, map.apply(rules_, model_.options[item].picks[0])).value();
  }
  const Geometry& geometry = rules_.geometry;
  const int square =
      geometry.index(map.apply(geometry, geometry.square(model_.targets[item - options].square)));
  const auto found = std::partition_point(model_.targets.begin(), model_.targets.end(),
                                          [&](const Target& t) { return t.square < square; });
  return options + static_cast<int>(found - model_.targets.begin());
}

}  // namespace enprise::frontier
