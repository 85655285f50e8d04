#include "engines/frontier/parts.hpp"

#include <algorithm>

#include "engines/frontier/counters.hpp"
#include "engines/frontier/heading.hpp"
#include "engines/frontier/lister.hpp"

namespace enprise::frontier {
namespace {

Value base_score(const Rules& rules, const SetModel& model) {
  if (rules.question == Question::peace) return pieces_of(model.base, 0);
  return signed_for(rules, rules.is_feasibility() ? rules.army_size() : model.base_value);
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

bool Parts::find_floors() {
  // The goal says what a lone part must score; several must first be told apart.
  return !task_.value || parts_.size() == 1 || optimise();
}

Bookmark Parts::bookmark(Bookmark::Of of, Keeper* keeper) const {
  std::vector<Value> scores;
  for (const Part& part : parts_) {
    if (has_scores(task_)) scores.push_back(floor_of(part));
  }
  return {of, model_, plans(), std::move(scores), keeper};
}

/// A halved sweep cannot count, but it sees an image of every placement. Where those are few, the
/// options that they use leave a far smaller problem.
std::vector<Pick> Parts::unused_picks() {
  constexpr std::size_t most_options = 1024;
  Keeper* keeper = run_.keeper();
  if (const auto kept = keeper != nullptr ? keeper->kept_notes() : std::nullopt;
      kept && !kept->image_rule) {
    // The count itself had begun, and its table must stay.
    if (kept->says_unused) return kept->unused;
    keeper = nullptr;
  }
  if (!task_.value || model_.options.size() > most_options || !find_floors()) return {};
  if (std::none_of(parts_.begin(), parts_.end(),
                   [&](Part& part) { return part.pilot.gains_from_images(floor_of(part)); })) {
    return {};
  }
  const Bookmark mark = bookmark(Bookmark::Of::survey, keeper);
  TableNotes so_far = mark.notes();
  for (std::size_t leg = mark.first_leg(); leg < parts_.size(); ++leg) survey(leg, mark, so_far);
  return so_far.unused;
}

void Parts::survey(std::size_t leg, const Bookmark& mark, TableNotes& so_far) {
  Part& part = parts_[leg];
  std::vector<bool> used(model_.options.size());
  const auto limbs = static_cast<int>(words_for(std::ssize(used)));
  Sweep sweep =
      part.pilot.start({.scored = true, .limbs = limbs, .gathers = true}, any_width, true);
  mark.resume(leg, part.pilot, sweep);
  while (!sweep.is_over()) {
    part.pilot.advance(sweep, floor_of(part),
                       [&] { mark.keep_if_due(leg, part.pilot, sweep, so_far); });
  }
  const Images& images = part.pilot.images();
  sweep.layer().for_each(run_, [&](const Word* state) {
    for_each_bit(Row(state + sweep.layer().shape.payload(), limbs), [&](int option) {
      for (const Symmetry& map : images.group()) used[images.image(map, option)] = true;
      run_.tick(50 * std::ssize(images.group()));
    });
  });
  for (const Pick pick : picks_of(model_, part.plan.steps)) {
    if (!used[find_option(model_, pick).value()]) so_far.unused.push_back(pick);
  }
}

Tally Parts::count(std::vector<Pick> unused) {
  if (!find_floors()) return {};
  const Bookmark mark = bookmark(Bookmark::Of::count, run_.keeper());
  TableNotes so_far{.factor = mark.notes().factor, .unused = std::move(unused)};
  Tally tally;
  for (std::size_t leg = mark.first_leg(); leg < parts_.size(); ++leg) {
    tally = count(leg, mark, so_far);  // Sizes are only counted in a lone part.
    so_far.factor *= tally.total;
  }
  tally.total = so_far.factor;
  return tally;
}

Tally Parts::count(std::size_t leg, const Bookmark& mark, const TableNotes& so_far) {
  Part& part = parts_[leg];
  const Value floor = task_.value ? floor_of(part) : 0;
  if (task_.value && floor > part.bound) return {};
  Sweep sweep = part.pilot.start(
      {.scored = has_scores(task_), .limbs = 1, .modulus = task_.modulus}, any_width, false);
  mark.resume(leg, part.pilot, sweep);
  for (std::size_t step = 0; !sweep.is_over();) {
    for (; step < sweep.position(); ++step) run_.advance(part.plan.steps[step].cost / total_cost_);
    part.pilot.advance(sweep, floor, [&] { mark.keep_if_due(leg, part.pilot, sweep, so_far); });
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
