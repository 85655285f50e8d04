// How Parts finds the best score of each.
#include <fmt/core.h>

#include <algorithm>

#include "engines/frontier/parts.hpp"

namespace enprise::frontier {

bool Parts::optimise() {
  // A count's table is worth more than those of the sweeps that prepare it.
  BeamMark mark(model_, plans(), task_.goal == Goal::optimise ? run_.keeper() : nullptr, run_);
  std::size_t widening = 1;
  std::size_t first = 0;
  if (const Beam* kept = mark.kept()) {
    take_up(kept->regions);
    first = kept->in_hand;
    widening = std::max<std::size_t>(kept->width / parts_[first].pilot.least_width(), 1);
  }
  for (bool open = true; open; first = 0) {
    open = false;
    const Value goal = run_.goal();
    for (std::size_t p = 0; p < parts_.size(); ++p) {
      Part& part = parts_[p];
      if (p >= first && part.best != part.bound && part.bound >= floor_of(part)) {
        search(p, part.pilot.least_width() * widening, mark);
      }
      if (part.bound < floor_of(part)) return false;
      open = open || part.best != part.bound;
    }
    // A beam that finds nothing better suggests that only the proof is missing.
    widening *= goal == run_.goal() ? 16 : 4;
  }
  return true;
}

std::vector<Beam::Region> Parts::regions() const {
  std::vector<Beam::Region> all;
  for (const Part& part : parts_) {
    Beam::Region& region = all.emplace_back(Beam::Region{part.bound, part.best});
    for (const int option : part.chosen) region.best.push_back(model_.options[option].picks[0]);
  }
  return all;
}

void Parts::take_up(const std::vector<Beam::Region>& regions) {
  for (std::size_t p = 0; p < parts_.size(); ++p) {
    Part& part = parts_[p];
    part.bound = regions[p].bound;
    part.best = regions[p].score;
    for (const Pick pick : regions[p].best)
      part.chosen.push_back(find_option(model_, pick).value());
  }
  report(true);
}

void Parts::search(std::size_t number, std::size_t width, BeamMark& mark) {
  Part& part = parts_[number];
  Sweep sweep = part.pilot.start({.scored = true}, width, true);
  Value floor = part.best ? *part.best + 1 : floor_of(part);
  if (const Beam* kept = mark.kept(); kept != nullptr && kept->in_hand == number) {
    floor = std::max(floor, kept->floor);
    mark.resume(part.pilot, sweep);
  }
  const auto keep_if_due = [&] {
    mark.keep_if_due(number, part.pilot, sweep, [&] {
      return Beam{regions(), number, floor, part.pilot.dropped(), width};
    });
  };
  while (!sweep.is_over()) {
    floor = std::max(floor, floor_of(part));
    if (floor > part.pilot.bound()) break;
    part.pilot.advance(sweep, floor, keep_if_due);
  }
  bool improved = false;
  if (sweep.is_over()) {
    sweep.layer().for_each(run_, [&](const Word* state) {
      part.best = sweep.layer().shape.score(state);
      part.chosen = sweep.trails().trace(state[sweep.layer().shape.payload()]);
      improved = true;
    });
  }
  const Value seen = std::max(floor - 1, part.best.value_or(floor - 1));
  const Value unseen = part.pilot.dropped().value_or(seen);
  part.bound = std::min({part.bound, part.pilot.bound(), std::max(seen, unseen)});
  if (width >= part.pilot.least_width() * 4) {
    run_.log(fmt::format("a beam of {} states {}", width,
                         part.pilot.dropped() ? "was too narrow for a proof" : "held them all"));
  }
  if (task_.goal == Goal::optimise) report(improved);
}

void Parts::report(bool improved) {
  Value bound = base_score_;
  std::vector<int> chosen;
  for (const Part& part : parts_) {
    improved = improved && part.best;
    bound += part.bound;
    if (improved) chosen.insert(chosen.end(), part.chosen.begin(), part.chosen.end());
  }
  if (improved) run_.offer(model_.picks(chosen));
  run_.prove(signed_for(task_.rules, bound));
}

}  // namespace enprise::frontier
