#pragma once

#include <atomic>
#include <chrono>

#include "solve/race.hpp"

namespace enprise {

/// One engine's part in a race.
struct Race::Lane {
  explicit Lane(const Entrant& entrant) : engine(*entrant.engine), account{entrant.bid} {}

  const Engine& engine;
  Scheduler::Account account;
  std::atomic<double> done = 0;
};

/// The Run of one thread of one lane. Without a ticket it takes no turns, as while bidding.
class Race::Runner final : public Run {
 public:
  Runner(Race& race, Lane& lane, Errand& errand, Scheduler::Ticket* ticket, int worker = 0);

  /// Whether it describes a standard machine instead of this one.
  bool nominal = false;

  int threads() const override { return nominal ? 1 : race_.session_.threads; }
  int worker() const override { return worker_; }
  void parallel(std::size_t jobs, const Job& job) override;
  Lease reserve(std::size_t bytes) override { return race_.session_.reserve(bytes); }
  std::size_t memory_left() const override {
    return nominal ? nominal_memory : race_.session_.memory_left();
  }
  const SetModel* sets() override { return race_.sets(errand_); }
  std::optional<std::vector<Pick>> incumbent() const override;
  void offer(Placement placement) override;
  void offer(std::span<const Pick> picks) override;
  void prove(Value bound) override;
  Value bound() const override;
  void blame(Square target) override;
  Keeper* keeper() const override { return errand_.keeper; }
  void advance(double share) override;
  void log(const std::string& line) override;

 private:
  static constexpr std::size_t nominal_memory = std::size_t{8} << 30;

  void pause() override;
  Standing& standing() const;
  void start_turn();

  Race& race_;
  Lane& lane_;
  Errand& errand_;
  Scheduler::Ticket* ticket_;
  int worker_;
  bool in_parallel_ = false;
  /// Set when another job of the same `parallel` has thrown.
  const std::atomic<bool>* abandoned_ = nullptr;
  std::chrono::steady_clock::time_point turn_start_;
};

}  // namespace enprise
