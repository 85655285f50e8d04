#include "solve/tracks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace enprise {
namespace {

constexpr std::size_t first_shares = 128;
/// A subproblem that has been cut short this often is split again, into a few.
constexpr int most_starts = 2;
constexpr std::size_t later_shares = 4;

/// The subproblems, to be done in order, that take the place of one whose bound so far is `bound`.
std::vector<Work> refined(const Rules& rules, const Work& work, const Remainder& remainder,
                          std::optional<Value> bound) {
  const std::vector<Pick>& forbidden = work.unit.restriction.forbidden;
  std::vector<Work> all;
  for (Restriction open : remainder.open) {
    // What `work` forces is in the engine's model, and so in its remainder; this is not.
    open.forbidden.insert(open.forbidden.end(), forbidden.begin(), forbidden.end());
    all.push_back({.unit = {std::move(open)},
                   .goal = remainder.goal ? remainder.goal : work.goal,
                   .bound = bound});
  }
  if (remainder.goal) {
    all.push_back({.unit = work.unit,
                   .goal = work.goal,
                   .bound = *remainder.goal + (rules.maximises() ? -1 : 1)});
  }
  return all;
}

}  // namespace

Tracks::Tracks(Work unit, Standing& standing, bool is_coarse, const Shelf& shelf,
               std::function<void(Track)> note)
    : unit_(std::move(unit)),
      standing_(standing),
      is_coarse_(is_coarse),
      shelf_(shelf),
      note_(std::move(note)) {}

Task Tracks::task_of(const Work& work) const {
  Task task(shelf_.session.rules, Goal::optimise);
  task.restriction = work.unit.restriction;
  return task;
}

std::vector<Work> Tracks::split_up(const Work& work, std::size_t wanted, const Split& split) const {
  Remainder shares;
  for (Unit& share : split(task_of(work), wanted))
    shares.open.push_back(std::move(share.restriction));
  std::reverse(shares.open.begin(), shares.open.end());
  return refined(shelf_.session.rules, work, shares, work.bound);
}

std::vector<Work> Tracks::first_track(const Engine& engine, const Split& split) const {
  for (const auto& [name, left] : unit_.tracks) {
    if (name != engine.name()) continue;
    shelf_.session.log(fmt::format("{} goes on from {} subproblems", name, left.size()));
    return left;
  }
  const Work whole{.unit = unit_.unit, .goal = unit_.goal};
  const Task task = task_of(unit_);
  const bool splits =
      is_coarse_ && engine.splitting(task) == Splitting::cheap && !engine.keeps_its_place(task);
  return splits ? split_up(whole, first_shares, split) : std::vector{whole};
}

void Tracks::follow(const Engine& engine, const Split& split, const Search& search) const {
  const Task whole = task_of(unit_);
  const Splitting splitting = engine.splitting(whole);
  const bool may_stall = whole.restriction.lines.empty() && !engine.keeps_its_place(whole) &&
                         (splitting == Splitting::cheap || splitting == Splitting::last_resort);
  std::vector<Work> left = first_track(engine, split);
  if (may_stall && !left.empty() && left.front().starts >= most_starts) {
    const std::vector<Work> shares = split_up(left.front(), later_shares, split);
    left.insert(left.erase(left.begin()), shares.begin(), shares.end());
  }
  while (!left.empty()) {
    Work work = std::move(left.front());
    left.erase(left.begin());
    const auto note_what_is_left = [&](std::vector<Work> of_this) {
      of_this.insert(of_this.end(), left.begin(), left.end());
      note_({std::string(engine.name()), std::move(of_this)});
    };
    if (may_stall) {
      ++work.starts;
      note_what_is_left({work});
    }
    const Task task = task_of(work);
    Standing own(shelf_.session, standing_, work.goal);
    const bool is_the_unit = task.restriction == unit_.unit.restriction && work.goal == unit_.goal;
    Standing& standing = is_the_unit ? standing_ : own;
    if (work.bound) standing.prove(*work.bound);
    UnitKeeper keeper(shelf_, task, [&](const Remainder& remainder) {
      note_what_is_left(refined(task.rules, work, remainder, standing.bound()));
    });
    if (!standing.is_closed()) search(task, standing, keeper);
    note_what_is_left({});
  }
}

}  // namespace enprise
