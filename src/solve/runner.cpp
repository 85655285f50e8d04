#include "solve/runner.hpp"

#include <algorithm>
#include <deque>
#include <system_error>
#include <thread>
#include <utility>

#include "enprise/error.hpp"

namespace enprise {

Race::Runner::Runner(Race& race, Lane& lane, Errand& errand, Scheduler::Ticket* ticket, int worker)
    : Run(race.session_.halt,
          errand.standing != nullptr ? errand.standing->goal : race.fixed_goal_),
      race_(race),
      lane_(lane),
      errand_(errand),
      ticket_(ticket),
      worker_(worker) {
  start_turn();
}

void Race::Runner::start_turn() {
  credit_ = Scheduler::turn_nanoseconds;
  turn_start_ = std::chrono::steady_clock::now();
}

void Race::Runner::pause() {
  const auto halted = [&] {
    return race_.session_.halt != 0 || (abandoned_ != nullptr && *abandoned_);
  };
  if (ticket_ != nullptr && !halted()) {
    // One thread must be repeatable, so it trusts the engine's figures; several use the clock.
    const std::chrono::duration<double, std::nano> elapsed =
        std::chrono::steady_clock::now() - turn_start_;
    const auto reported = static_cast<double>(Scheduler::turn_nanoseconds - credit_);
    const double work = threads() == 1 ? reported : elapsed.count();
    race_.work_left_ -= static_cast<std::int64_t>(work);
    if (race_.is_spent()) race_.session_.halt |= Session::race_over;
    race_.scheduler_.yield(*ticket_, work);
  }
  if (halted()) throw Halted{};
  if (errand_.standing != race_.standing_) {
    standing().catch_up();
    if (standing().is_closed()) throw Halted{};
  }
  start_turn();
}

void Race::Runner::parallel(std::size_t jobs, const Job& job) {
  const auto workers = static_cast<int>(std::min<std::size_t>(threads(), jobs));
  if (workers <= 1 || ticket_ == nullptr || in_parallel_) {
    for (std::size_t i = 0; i < jobs; ++i) job(i, *this);
    return;
  }
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> abandoned = false;
  std::exception_ptr thrown;
  const auto work = [&](Runner& runner) {
    runner.in_parallel_ = true;
    runner.abandoned_ = &abandoned;
    try {
      for (std::size_t i = next++; i < jobs && !abandoned; i = next++) job(i, runner);
    } catch (...) {
      if (!abandoned.exchange(true)) thrown = std::current_exception();
    }
    runner.in_parallel_ = false;
    runner.abandoned_ = nullptr;
  };
  Scheduler& scheduler = race_.scheduler_;
  {
    std::deque<Scheduler::Ticket> tickets;
    std::vector<std::jthread> helpers;
    helpers.reserve(workers);
    for (int worker = 1; worker < workers; ++worker) {
      Scheduler::Ticket& ticket = tickets.emplace_back(lane_.account);
      try {
        helpers.emplace_back([&, worker] {
          scheduler.await(ticket);
          Runner runner(race_, lane_, errand_, &ticket, worker);
          work(runner);
          scheduler.leave(ticket);
        });
      } catch (const std::system_error&) {
        break;  // The threads that did start share all the jobs.
      }
      scheduler.enqueue({&ticket});
    }
    work(*this);
    scheduler.leave(*ticket_);
  }
  scheduler.enqueue({ticket_});
  scheduler.await(*ticket_);
  turn_start_ = std::chrono::steady_clock::now();
  if (thrown) std::rethrow_exception(thrown);
}

Standing& Race::Runner::standing() const {
  if (errand_.standing == nullptr) throw InternalError("an engine optimised during a count");
  return *errand_.standing;
}

std::optional<std::vector<Pick>> Race::Runner::incumbent() const { return standing().picks(); }

void Race::Runner::offer(Placement placement) {
  if (!standing().offer(std::move(placement), poll())) return;
  race_.scheduler_.reward(lane_.account);
  if (race_.standing_->is_closed()) race_.finish(lane_);
}

void Race::Runner::offer(std::span<const Pick> picks) { offer(race_.task_.rules.placement(picks)); }

void Race::Runner::prove(Value bound) {
  standing().prove(bound);
  if (race_.standing_->is_closed()) race_.finish(lane_);
}

Value Race::Runner::bound() const {
  return errand_.standing != nullptr ? standing().bound() : goal();
}

void Race::Runner::blame(Square target) {
  const std::lock_guard lock(race_.mutex_);
  if (errand_.standing != nullptr && errand_.task.is_whole()) standing().blamed = target;
}

void Race::Runner::advance(double share) {
  if (race_.task_.goal == Goal::optimise) return;
  race_.session_.show_fraction_of_stretch(lane_.done += share);
}

void Race::Runner::log(const std::string& line) {
  race_.session_.log(std::string(lane_.engine.name()) + ": " + line);
}

}  // namespace enprise
