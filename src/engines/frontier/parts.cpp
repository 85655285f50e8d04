#include "engines/frontier/parts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engines/frontier/counters.hpp"
#include "engines/frontier/lister.hpp"

namespace enprise::frontier {
namespace {

Value base_score(const Rules& rules, const SetModel& model) {
  if (rules.question == Question::peace) return pieces_of(model.base, 0);
  return signed_for(rules, rules.is_feasibility() ? rules.army_size() : model.base_value);
}

/// Offers the layer for keeping before the stretch, and again if it is cut short.
void advance(Pilot& pilot, Sweep& sweep, Value floor, const std::function<void()>& keep_if_due) {
  keep_if_due();
  try {
    pilot.advance(sweep, floor);
  } catch (const Halted&) {
    keep_if_due();
    throw;
  }
}

}  // namespace

Parts::Part::Part(const Task& task, const SetModel& model, Plan plan, Scale scale, Run& run)
    : plan(std::move(plan)),
      pilot(task, model, this->plan, scale, run),
      bound(this->plan.most_gain) {}

Parts::Parts(const Task& task, const SetModel& model, std::vector<Plan> plans, Scale scale,
             Run& run)
    : task_(task), model_(model), run_(run), base_score_(base_score(task.rules, model)) {
  for (Plan& plan : plans) {
    total_cost_ += plan.cost;
    parts_.emplace_back(task, model, std::move(plan), scale, run);
  }
}

Value Parts::floor_of(const Part& part) const {
  Value floor = signed_for(task_.rules, run_.goal()) - base_score_;
  for (const Part& other : parts_) floor -= &other == &part ? 0 : other.bound;
  return std::max(floor, part.plan.least_gain);
}

std::vector<const Plan*> Parts::plans() const {
  std::vector<const Plan*> all;
  all.reserve(parts_.size());
  for (const Part& part : parts_) all.push_back(&part.plan);
  return all;
}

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
    part.pilot.carry_on(kept->dropped, kept->image_rule);
    mark.resume(sweep);
  }
  const auto keep_if_due = [&] {
    mark.keep_if_due(number, sweep, [&] {
      return Beam{regions(), number, floor, part.pilot.dropped(), part.pilot.image_rule(), width};
    });
  };
  while (!sweep.is_over()) {
    floor = std::max(floor, floor_of(part));
    if (floor > part.pilot.bound()) break;
    advance(part.pilot, sweep, floor, keep_if_due);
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

bool Parts::find_floors() {
  // The goal says what a lone part must score; several must first be told apart.
  return !task_.value || parts_.size() == 1 || optimise();
}

/// A halved sweep cannot count, but it sees an image of every placement. Where those are few, the
/// options that they use leave a far smaller problem.
std::vector<int> Parts::unused_options() {
  constexpr std::size_t most_options = 1024;
  if (!task_.value || model_.options.size() > most_options || !find_floors()) return {};
  std::vector<bool> used(model_.options.size());
  const auto limbs = static_cast<int>(words_for(std::ssize(used)));
  if (std::none_of(parts_.begin(), parts_.end(),
                   [&](Part& part) { return part.pilot.gains_from_images(floor_of(part)); })) {
    return {};
  }
  for (Part& part : parts_) {
    Sweep sweep =
        part.pilot.start({.scored = true, .limbs = limbs, .gathers = true}, any_width, true);
    while (!sweep.is_over()) part.pilot.advance(sweep, floor_of(part));
    const Images& images = part.pilot.images();
    sweep.layer().for_each(run_, [&](const Word* state) {
      for_each_bit(Row(state + sweep.layer().shape.payload(), limbs), [&](int option) {
        for (const Symmetry& map : images.group()) used[images.image(map, option)] = true;
        run_.tick(50 * std::ssize(images.group()));
      });
    });
  }
  std::vector<int> unused;
  for (int option = 0; option < used.size(); ++option) {
    if (!used[option]) unused.push_back(option);
  }
  return unused;
}

Tally Parts::count() {
  if (!find_floors()) return {};
  std::vector<Value> scores;
  for (const Part& part : parts_) {
    if (has_scores(task_)) scores.push_back(floor_of(part));
  }
  const Bookmark bookmark(model_, plans(), std::move(scores), run_.keeper());
  Tally tally{bookmark.factor()};
  for (std::size_t leg = bookmark.first_leg(); leg < parts_.size(); ++leg) {
    Tally factor = count(leg, tally.total, bookmark);
    tally.total *= factor.total;
    tally.by_size = std::move(factor.by_size);  // Sizes are only counted in a lone part.
  }
  return tally;
}

Tally Parts::count(std::size_t leg, const mpz_class& factor, const Bookmark& bookmark) {
  Part& part = parts_[leg];
  const Value floor = task_.value ? floor_of(part) : 0;
  if (task_.value && floor > part.bound) return {};
  Sweep sweep = part.pilot.start(
      {.scored = has_scores(task_), .limbs = 1, .modulus = task_.modulus}, any_width, false);
  bookmark.resume(leg, sweep);
  for (std::size_t step = 0; !sweep.is_over();) {
    for (; step < sweep.position(); ++step) run_.advance(part.plan.steps[step].cost / total_cost_);
    advance(part.pilot, sweep, floor, [&] { bookmark.keep_if_due(leg, factor, sweep); });
  }
  Tally tally;
  const Shape& shape = sweep.layer().shape;
  sweep.layer().for_each(run_, [&](const Word* state) {
    mpz_class count;
    mpz_import(count.get_mpz_t(), shape.limbs, -1, sizeof(Word), 0, 0, state + shape.payload());
    tally.total += count;
    if (!task_.by_size) return;
    const std::size_t size = part.plan.counters[0].value(state[0]) + model_.base.size();
    tally.by_size.resize(std::max(tally.by_size.size(), size + 1));
    tally.by_size[size] = count;
  });
  return tally;
}

void Parts::list(const Sink& sink) {
  if (!find_floors()) return;
  Lister lister(run_);
  for (Part& part : parts_) {
    if (floor_of(part) > part.bound) return;
    Sweep sweep = part.pilot.start({.scored = true}, any_width, false);
    while (!sweep.is_over()) {
      part.pilot.advance(sweep, floor_of(part));
      lister.keep(part.plan, sweep);
    }
    if (sweep.layer().size() == 0) return;
  }
  lister.list([&](std::span<const int> options) { sink(model_.picks(options)); });
}

}  // namespace enprise::frontier
