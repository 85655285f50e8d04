#include "engines/frontier/bookmark.hpp"

#include <map>
#include <utility>

namespace enprise::frontier {
namespace {

/// In the order in which `add_counters` lays them out.
std::vector<TableHeading::Gauge> gauges_of(const Task& task, const SetModel& model,
                                           const Plan& plan) {
  using Of = TableHeading::Gauge::Of;
  const Of other = task.rules.question == Question::peace ? Of::whites_lead : Of::all;
  std::vector<TableHeading::Gauge> gauges;
  for (const Counter& counter : plan.counters) {
    const auto kind = static_cast<int>(gauges.size());
    gauges.push_back({kind < model.quota.size() ? Of::kind : other, kind, counter.shift,
                      counter.bits, static_cast<std::int64_t>(counter.value(plan.start))});
  }
  return gauges;
}

}  // namespace

Bookmark::Bookmark(const Task& task, const SetModel& model, std::vector<Leg> legs, Keeper* keeper)
    : task_(task), model_(model), legs_(std::move(legs)), keeper_(keeper) {}

/// The number of undecided picks tells the place, and the heading confirms what its rows mean.
std::optional<Bookmark::Place> Bookmark::find_kept() const {
  const std::optional<TableSize> size = keeper_ != nullptr ? keeper_->kept_size() : std::nullopt;
  if (!size) return std::nullopt;
  std::size_t undecided = 0;
  for (std::size_t leg = legs_.size(); leg-- > 0;) {
    const std::vector<Step>& steps = legs_[leg].plan->steps;
    for (std::size_t position = steps.size(); position-- > 0;) {
      for (const int item : steps[position].settles) {
        if (item < model_.options.size()) undecided += model_.options[item].picks.size();
      }
      if (undecided == size->undecided && keeper_->has_kept(heading(leg, position))) {
        return Place{leg, position, *size};
      }
    }
  }
  return std::nullopt;
}

TableHeading Bookmark::heading(std::size_t leg, std::size_t position) const {
  const Plan& plan = *legs_[leg].plan;
  TableHeading heading{.forced = model_.base,
                       .gauges = gauges_of(task_, model_, plan),
                       .key_words = plan.key_words()};
  Seats seats(plan, model_);
  seats.move_to(position);
  std::map<int, TableHeading::Flag> flags;
  const auto describe = [&](int item, std::vector<Pick>& picks, std::vector<int>& squares) {
    if (item >= model_.options.size()) {
      return squares.push_back(model_.targets[item - model_.options.size()].square);
    }
    picks.insert(picks.end(), model_.options[item].picks.begin(), model_.options[item].picks.end());
  };
  for (std::size_t later = leg; later < legs_.size(); ++later) {
    const auto& [steps, score] = std::tie(legs_[later].plan->steps, legs_[later].score);
    if (score) heading.final_score = heading.final_score.value_or(0) + *score;
    for (std::size_t s = later == leg ? position : 0; s < steps.size(); ++s) {
      for (const int item : steps[s].settles) {
        describe(item, heading.undecided, heading.open_targets);
        const int bit = seats.bit_of(item);
        if (bit != no_bit) describe(item, flags[bit].forbidden, flags[bit].covered);
      }
    }
  }
  for (auto& [bit, flag] : flags) heading.flags.emplace_back(std::move(flag)).bit = bit;
  return heading;
}

void Bookmark::resume(std::size_t leg, Sweep& sweep) const {
  if (!kept_ || kept_->leg != leg) return;
  keeper_->read_kept(sweep.restart_at(kept_->position, kept_->size.rows, kept_->size.count_words));
}

void Bookmark::keep_if_due(std::size_t leg, const mpz_class& factor, Sweep& sweep) const {
  if (keeper_ == nullptr || sweep.position() == legs_[leg].plan->steps.size()) return;
  const std::vector<Row> blocks = sweep.blocks();
  std::size_t words = 0;
  for (const Row block : blocks) words += block.size();
  if (!keeper_->is_due(words * sizeof(Word))) return;
  const TableHeading said = heading(leg, sweep.position());
  const Shape& shape = sweep.layer().shape;
  keeper_->keep(said, {said.undecided.size(), words / shape.stride(), shape.limbs, factor}, blocks);
}

}  // namespace enprise::frontier
