// Simulated annealing on packings. A move puts one option in and evicts whatever clashes with it,
// so even swaps are free and the pieces keep sliding into new gaps. Each cooling is longer than
// the last, which spares the choice of a running time.
#include <algorithm>
#include <array>
#include <cmath>

#include "reduce/improver.hpp"

namespace enprise {
namespace {

class PackingImprover final : public Improver {
 public:
  PackingImprover(const Part& part, std::uint64_t seed)
      : Improver(part, seed), worths_(part.size()), losses_(part.size()) {}

 private:
  static constexpr int mean_worth = 1 << 10;
  /// The odds against losing one piece's worth run from e to the first to e to the second.
  static constexpr double first_coldness = 4.5;
  static constexpr double last_coldness = 9;

  void start(const Poll& poll) override {
    double total = 0;
    for (const Value cost : part_.costs) total -= static_cast<double>(cost);
    // An army must be whole first and heavy second.
    const double floor = part_.quota.empty() ? 0 : 1;
    for (int option = 0; option < part_.size(); ++option) {
      const double share = total > 0 ? -static_cast<double>(part_.costs[option]) / total : 0;
      const double worth = (floor + share * part_.size()) / (floor + 1);
      worths_[option] = 1 + static_cast<int>(std::min(worth, 1e3) * mean_worth);
      losses_[option] = -worths_[option];
    }
    for (int option = 0; option < part_.size(); ++option) {
      if (losses_[option] < 0 && has_room_for(option)) insert(option);
      poll(5 + std::exchange(spent_, 0));
    }
    if (is_army_complete()) record();
  }

  void step() override {
    if (visits_left_ <= 0) cool();
    constexpr int visits = 64;
    for (int i = 0; i < visits; i += 2) {
      const std::uint64_t bits = random();
      for (const std::uint64_t half : {bits >> 32, bits & 0xffffffff}) {
        const int option = static_cast<int>(half * losses_.size() >> 32);
        if (losses_[option] > allowance_ || is_chosen(option)) continue;
        try_to_insert(option);
      }
    }
    visits_left_ -= visits;
    spent_ += 2 * visits;
  }

  void cool() {
    constexpr int stages = 16;
    if (++stage_ == stages) {
      stage_ = 0;
      sweeps_ += sweeps_ / 2;
    }
    const double coldness = first_coldness + (last_coldness - first_coldness) * stage_ / stages;
    temperature_ = mean_worth / coldness;
    visits_left_ = sweeps_ * part_.size();
    draw_allowance();
  }

  /// The most that a move may lose: enough for the rarest move worth trying.
  void draw_allowance() { allowance_ = static_cast<std::int64_t>(temperature_ * 12); }

  bool accepts(std::int64_t loss) {
    if (loss <= 0) return true;
    // One exponential wait, spent bit by bit, stands for a fresh draw at each move.
    if (loss != last_loss_ || stage_ != last_stage_) {
      last_loss_ = loss;
      last_stage_ = stage_;
      last_chance_ = std::exp(static_cast<float>(-static_cast<double>(loss) / temperature_));
    }
    if ((wait_ -= last_chance_) > 0) return false;
    wait_ = 2 * static_cast<double>(random() >> 11) * 0x1p-53;
    return true;
  }

  void try_to_insert(int option) {
    spent_ += 5;
    int spare = -1;
    if (!has_room_for(option)) {
      if (fellows(option).empty()) return;
      if (!clashes_with_a_fellow(option)) {
        spare = fellows(option)[random_below(fellows(option).size())];
      }
    }
    if (!accepts(losses_[option] + (spare >= 0 ? worths_[spare] : 0))) return;
    if (spare >= 0) evict(spare);
    insert(option);
    if (is_army_complete()) record();
  }

  bool clashes_with_a_fellow(int option) {
    const std::span<const int> rivals = part_.conflicts[option];
    spent_ += std::ssize(rivals);
    return std::any_of(rivals.begin(), rivals.end(), [&](int rival) {
      return is_chosen(rival) && group(rival) == group(option);
    });
  }

  void insert(int option) {
    const int worth = worths_[option];
    for (const int rival : part_.conflicts[option]) {
      losses_[rival] += worth;
      if (is_chosen(rival)) evict(rival);
    }
    flip(option);
    spent_ += 20 + std::ssize(part_.conflicts[option]);
  }

  void evict(int option) {
    const int worth = worths_[option];
    for (const int rival : part_.conflicts[option]) losses_[rival] -= worth;
    flip(option);
    spent_ += 20 + std::ssize(part_.conflicts[option]) / 2;
  }

  std::vector<int> worths_;
  /// The worth of the chosen options that clash with each, less its own.
  std::vector<std::int64_t> losses_;
  double temperature_ = 1;
  std::int64_t allowance_ = 0;
  std::int64_t sweeps_ = 2;
  std::int64_t visits_left_ = 0;
  int stage_ = -1;
  double wait_ = 1;
  std::int64_t last_loss_ = 0;
  int last_stage_ = -1;
  float last_chance_ = 0;
};

}  // namespace

std::unique_ptr<Improver> packing_improver(const Part& part, std::uint64_t seed) {
  return std::make_unique<PackingImprover>(part, seed);
}

}  // namespace enprise
