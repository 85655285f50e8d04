// Finds good placements early, so that the provers can prune and a run that is stopped has
// something to show. It reduces the problem, then takes turns at a local search of each part: row
// weighting where there are targets, annealing where there are none. On a symmetric board, half the
// time goes to symmetric placements, which are far fewer and often as good. It takes any
// problem but `peace` and `best --fewest`, in memory linear in the sets, and proves nothing.
#include <algorithm>
#include <limits>
#include <random>

#include "engines/engine.hpp"
#include "engines/local/mend.hpp"
#include "model/checker.hpp"
#include "reduce/improver.hpp"

namespace enprise {
namespace {

/// A local search of every part of one model.
class ModelSearch {
 public:
  ModelSearch(const Task& task, const SetModel& model, std::uint64_t seed, Run& run)
      : rules_(task.rules),
        model_(model),
        run_(run),
        may_mend_(!model.exact && task.is_whole() && rules_.question == Question::cover &&
                  !rules_.has_army),
        lease_(run.reserve(kernel_bytes(model))),
        kernel_(kernel_of(rules_, model, poll_)) {
    for (const Part& part : kernel_.parts) {
      improvers_.push_back(improver_for(part, seed));
      options_ += part.size();
      run.tick(500 + 10 * part.size());
    }
    if (!kernel_.impossible) improve(0);
  }

  bool is_exhausted() const { return kernel_.impossible || options_ == 0; }

  void work(std::int64_t nanoseconds) {
    // Checking an offer takes time linear in the board, so offers are spaced out to match.
    constexpr std::int64_t nanoseconds_per_option = 300;
    for (; nanoseconds > 0 && !is_exhausted(); nanoseconds -= nanoseconds_per_option * options_) {
      improve(nanoseconds_per_option);
    }
  }

 private:
  void improve(std::int64_t nanoseconds_per_option) {
    Value cost = 0;
    bool is_complete = true;
    for (std::size_t p = 0; p < improvers_.size(); ++p) {
      improvers_[p]->work(nanoseconds_per_option * kernel_.parts[p].size(),
                          std::numeric_limits<Value>::min(), poll_);
      is_complete = is_complete && improvers_[p]->best_cost();
      cost += improvers_[p]->best_cost().value_or(0);
    }
    if (!is_complete || cost > kernel_.cost_of(run_.goal()) || cost == last_tried_) return;
    last_tried_ = cost;
    std::vector<int> chosen;
    for (std::size_t p = 0; p < improvers_.size(); ++p) {
      for (const int o : improvers_[p]->best_choice())
        chosen.push_back(kernel_.parts[p].options[o]);
    }
    std::vector<Pick> picks = kernel_.picks(model_, chosen);
    if (may_mend_) local::mend_cover(rules_, picks, poll_);
    if (model_.exact || Checker(rules_, poll_).value(picks)) run_.offer(picks);
  }

  const Rules& rules_;
  const SetModel& model_;
  Run& run_;
  const bool may_mend_;
  const Poll poll_ = run_.poll();
  Lease lease_;
  const Kernel kernel_;
  std::vector<std::unique_ptr<Improver>> improvers_;
  std::int64_t options_ = 0;
  std::optional<Value> last_tried_;
};

/// Other than the identity. An army's quotas are not kept in a quotient's parts.
std::vector<Symmetry> symmetries_to_try(const Task& task, const SetModel& model, Run& run) {
  constexpr std::size_t most_bytes = 8'000'000;
  constexpr int most_squares_shifted = 2500;
  if (!task.is_whole() || task.rules.has_army || kernel_bytes(model) > most_bytes) return {};
  const bool shifts = task.rules.geometry.size() <= most_squares_shifted;
  std::vector<Symmetry> group = symmetries(task, run.poll(), shifts);
  group.erase(group.begin());
  return group;
}

class Local final : public Engine {
 public:
  std::string_view name() const override { return "local"; }
  bool takes_narrowed_tasks() const override { return true; }

  std::optional<Bid> bid(const Task& task, Run& run) const override {
    if (task.goal != Goal::optimise || !has_kernel(task.rules)) return std::nullopt;
    const SetModel* model = run.sets();
    if (model == nullptr) return std::nullopt;
    return Bid{model->exact ? Bid::good : Bid::fair, "local search finds good placements early",
               true};
  }

  void optimise(const Task& task, Run& run) const override {
    constexpr std::int64_t longest_turn = 1'000'000'000;
    const SetModel& model = *run.sets();
    ModelSearch whole(task, model, 1, run);
    const auto set_up_time = static_cast<std::int64_t>(kernel_bytes(model));
    std::int64_t turn = 500'000 + 2 * set_up_time;
    whole.work(turn);
    const std::vector<Symmetry> maps = symmetries_to_try(task, model, run);
    for (std::minstd_rand random; !whole.is_exhausted();
         turn = std::min(turn + turn / 16, longest_turn)) {
      if (!maps.empty()) {
        const Lease lease = run.reserve(kernel_bytes(model));
        const SetModel symmetric = quotient(task.rules, model, maps[random() % maps.size()]);
        run.tick(set_up_time / 2);
        ModelSearch(task, symmetric, random(), run).work(turn);
      }
      if (model.exact) {
        whole.work(turn);
      } else {
        // Blocking may spoil the best choice of one search, and not that of another.
        run.tick(set_up_time / 2);
        ModelSearch(task, model, random(), run).work(turn);
      }
    }
  }
};

}  // namespace

const Engine& local_engine() { return instance<Local>(); }

}  // namespace enprise
