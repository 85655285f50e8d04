#include "solve/campaign.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "enprise/error.hpp"
#include "solve/enumerate.hpp"
#include "solve/stage.hpp"
#include "solve/unit_keeper.hpp"
#include "stored/durable_file.hpp"

namespace enprise {
namespace {

constexpr std::int64_t long_probe_nanoseconds = 300'000'000;
constexpr std::int64_t short_probe_nanoseconds = 80'000'000;
constexpr double most_seconds_between_saves = 3;

bool is_left(const Work& work) { return !work.tally; }

}  // namespace

bool Campaign::is_split() const { return options_.shard || !options_.checkpoint.empty(); }

void Campaign::resume() {
  Ledger stored;
  if (!options_.checkpoint.empty()) {
    stored = read_checkpoint(rules_, options_).value_or(Ledger{});
    table_.open();
  }
  if (options_.start_from) {
    const Verdict verdict = check(rules_.problem, *options_.start_from);
    if (!verdict.valid) throw InputError("the starting placement is not valid: " + verdict.reason);
    standing_.offer(rules_.placement(rules_.picks(*options_.start_from)), {});
  }
  if (stored.best) standing_.offer(std::move(*stored.best), {});
  was_resumed_ = stored.bound.has_value();
  if (stored.bound) standing_.prove(*stored.bound);
  ledger_.search = std::move(stored.search);
  ledger_.count = std::move(stored.count);
  if (options_.checkpoint.empty()) return;
  // A path that cannot be written is refused now, not hours from now.
  write();
  for (const std::string& path : {options_.checkpoint, table_.path()}) Draft::remove_strays(path);
}

const Stage& Campaign::adopt(std::optional<Stage>& stage, const Task& task, bool shares) {
  if (!stage) {
    const Shard shard = shares ? options_.shard.value_or(Shard{}) : Shard{};
    Stage planned =
        plan_stage(session_, planner_, task, is_split() ? std::optional(shard) : std::nullopt);
    const std::lock_guard lock(mutex_);
    stage = std::move(planned);
  }
  if (is_split()) {
    const auto left = std::count_if(stage->work.begin(), stage->work.end(), is_left);
    session_.log(fmt::format("{} of {} units are left to do", left, stage->work.size()));
  }
  return *stage;
}

void Campaign::finish(Work& work, Tally tally) {
  const std::lock_guard lock(mutex_);
  work.tally = std::move(tally);
  left_of_unit_.reset();
  has_news_ = true;
}

void Campaign::probe() {
  // Units hand on what they find; but shards cannot, and units with no placement find nothing.
  const bool needs_a_start = options_.shard || rules_.is_feasibility();
  planner_.probe(Task(rules_, Goal::optimise), standing_,
                 needs_a_start ? long_probe_nanoseconds : short_probe_nanoseconds);
}

void Campaign::optimise(bool shares) {
  const Task task(rules_, Goal::optimise);
  if (!is_split()) return planner_.optimise(task, standing_);
  if (standing_.is_closed()) return;
  const std::vector<Work>& all = adopt(ledger_.search, task, shares).work;
  const auto is_fresh_share = [](const Work& work) {
    return is_left(work) && !work.bound && !work.unit.restriction.empty();
  };
  if (std::all_of(all.begin(), all.end(), is_fresh_share)) probe();
  for (Work& work : ledger_.search->work) {
    if (is_left(work) && !standing_.is_closed()) search(work);
  }
  if (!shares || !options_.shard) standing_.close();
}

void Campaign::search(Work& work) {
  Task task(rules_, Goal::optimise);
  task.restriction = work.unit.restriction;
  Standing of_unit(session_, standing_, work.goal);
  Standing& standing = task.is_whole() && !work.goal ? standing_ : of_unit;
  if (work.bound) standing.prove(*work.bound);
  const auto note_what_is_left = [&](const Remainder& remainder) {
    std::vector<Work> left = refined(rules_, work, remainder, standing.bound());
    const std::lock_guard lock(mutex_);
    left_of_unit_ = std::move(left);
    has_news_ = true;
  };
  const UnitKeeper keeper(session_, task, table_, {.on_remainder = note_what_is_left});
  planner_.optimise(task, standing);
  finish(work, {});
}

std::string Campaign::search_plan() {
  return adopt(ledger_.search, Task(rules_, Goal::optimise), true).plan;
}

PartialCount Campaign::count(Task task) {
  const Stage& stage = adopt(ledger_.count, task, true);
  task.modulus = unit_modulus(options_.modulus, stage.divisor);
  // The counts that symmetries fix are small beside the rest.
  const auto share = [](const Work& work) { return work.fixed_by ? 0.0 : 1.0; };
  double total = 1e-9;
  double done = 0;
  for (const Work& work : stage.work) {
    total += share(work);
    done += work.tally ? share(work) : 0;
  }
  PartialCount part{.plan = stage.plan, .divisor = stage.divisor};
  for (Work& work : ledger_.count->work) {
    if (!work.tally) {
      session_.begin_stretch(done / total, (done + share(work)) / total);
      task.restriction = work.unit.restriction;
      task.fixed_by = work.fixed_by;
      // The table that it replaces may be all that the disk holds of a finished unit.
      const UnitKeeper keeper(session_, task, table_, {.before_table = [this] { save(true); }});
      finish(work, planner_.count(task));
      done += share(work);
    }
    part.tally.add(work.tally.value(), work.unit.multiplicity);
  }
  return part;
}

Ledger Campaign::snapshot() {
  std::unique_lock lock(mutex_);
  Ledger ledger = ledger_;
  if (left_of_unit_) {
    std::vector<Work>& all = ledger.search.value().work;
    const auto in_hand = all.erase(std::find_if(all.begin(), all.end(), is_left));
    all.insert(in_hand, left_of_unit_->begin(), left_of_unit_->end());
    // Or else the file would grow with every resumption.
    std::erase_if(all, std::not_fn(is_left));
  }
  has_news_ = false;
  lock.unlock();
  // In this order, the placement is at least as good as the units and the bound took it to be.
  saved_standing_ = {standing_.value(), standing_.bound()};
  ledger.bound = saved_standing_.second;
  ledger.best = standing_.placement();
  return ledger;
}

void Campaign::write() {
  const Ledger ledger = snapshot();
  write_checkpoint(rules_, options_, ledger);
  if (ledger.count && std::none_of(ledger.count->work.begin(), ledger.count->work.end(), is_left)) {
    table_.remove();
  }
}

void Campaign::save(bool urgent) {
  const std::lock_guard saving(save_mutex_);
  const double start = session_.seconds();
  if (options_.checkpoint.empty() || (!urgent && start < next_save_)) return;
  {
    const std::lock_guard lock(mutex_);
    if (!has_news_ && saved_standing_ == std::pair(standing_.value(), standing_.bound())) return;
  }
  try {
    write();
  } catch (const InputError& error) {
    session_.stop(error.what());
    session_.log(error.what());
  }
  const double now = session_.seconds();
  next_save_ =
      now + std::max(rest_per_save * (now - start),
                     std::clamp(now, least_seconds_between_saves, most_seconds_between_saves));
}

}  // namespace enprise
