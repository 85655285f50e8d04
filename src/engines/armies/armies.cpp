// Counts and lists the placements of any army whose attacks are pairwise, and packings of any size.
// Each kind's free squares are a bit set. The kinds with the most rivals go first, since they leave
// the least room; the board's symmetries thin out the first pieces; and the last two or three are
// counted by popcount, never placed. Parts of the board that no attack joins are counted apart and
// multiplied. The time is about that of visiting the placements of all but the last two pieces.
#include <algorithm>
#include <numeric>
#include <utility>

#include "engines/armies/descent.hpp"
#include "engines/armies/muster.hpp"
#include "engines/armies/orbits.hpp"
#include "reduce/sub_armies.hpp"

namespace enprise {
namespace armies {
namespace {

constexpr std::size_t most_layout_bytes = std::size_t{400} << 20;
/// The descent recurses once for each piece.
constexpr std::int64_t most_pieces = 1000;
constexpr double most_sub_armies = 4096;
constexpr std::size_t most_symmetry_entries = 4'000'000;
constexpr double quick_nanoseconds = 1e8;
constexpr double hopeless_nanoseconds = 1e14;

std::vector<int> all_options(const SetModel& model) {
  std::vector<int> options(model.options.size());
  std::iota(options.begin(), options.end(), 0);
  return options;
}

/// A part of the board, ready for counting or listing.
class Field {
 public:
  Field(const SetModel& model, std::vector<Corps> corps, Run& run)
      : lease_(reserve(corps, run)), layout(model, std::move(corps), run.poll()) {}

 private:
  static Lease reserve(const std::vector<Corps>& corps, Run& run) {
    const std::size_t bytes = Layout::bytes_for(corps);
    if (bytes > most_layout_bytes) throw GaveWay{"the board is too large for bit sets"};
    return run.reserve(bytes);
  }

  Lease lease_;

 public:
  const Layout layout;
};

class Census {
 public:
  Census(const Task& task, Run& run) : run_(run), model_(*run.sets()) {
    const Geometry& geometry = task.rules.geometry;
    const std::size_t order = std::size_t{8} * (geometry.wrap == Wrap::none ? 1 : geometry.size());
    if (order * model_.options.size() <= most_symmetry_entries) {
      symmetries_ = option_symmetries(task, model_, order, run.poll());
    }
  }

  /// For each part of the army `most` that is at least `least`, its placements, by components.
  SubArmies::Counts by_parts(const Quota& least, const Quota& most) {
    std::vector<std::vector<Corps>> parts;
    Quota spare = least;
    for (std::int64_t& number : spare) number = -number;
    for (const std::vector<int>& options : components(model_, run_.poll())) {
      parts.push_back(form_corps(model_, options, run_.poll()));
      const Quota capacity = capacity_of(parts.back(), most.size());
      for (std::size_t k = 0; k < most.size(); ++k) spare[k] += capacity[k];
    }
    const SubArmies sub_armies(most);
    SubArmies::Counts whole{1};
    for (std::vector<Corps>& corps : parts) {
      Quota needed = capacity_of(corps, most.size());
      for (std::size_t k = 0; k < most.size(); ++k) needed[k] -= spare[k];
      SubArmies::Counts counts;
      count_each(std::move(corps), needed, most, 1.0 / static_cast<double>(parts.size()),
                 [&](const Quota& taken, const mpz_class& ways) {
                   const std::size_t index = sub_armies.index(taken);
                   if (counts.size() <= index) counts.resize(index + 1);
                   counts[index] += ways;
                 });
      whole = sub_armies.product(whole, counts, run_.poll());
    }
    whole.resize(sub_armies.size());
    return whole;
  }

  mpz_class army() {
    const Quota& quota = model_.quota;
    if (SubArmies::notes_for(quota) <= most_sub_armies) return by_parts(quota, quota).back();
    mpz_class total;
    count_each(form_corps(model_, all_options(model_), run_.poll()), quota, quota, 1,
               [&](const Quota& /*taken*/, const mpz_class& ways) { total += ways; });
    return total;
  }

 private:
  void count_each(std::vector<Corps> corps, const Quota& least, const Quota& most, double share,
                  const std::function<void(const Quota&, const mpz_class&)>& record) {
    const Field field(model_, std::move(corps), run_);
    const Layout& layout = field.layout;
    const std::vector<Permutation> group = layout.permutations(symmetries_);
    double musters = 0;
    for_each_muster(layout.corps(), least, most, run_.poll(),
                    [&](const std::vector<int>&, const Quota&) { return ++musters < 100; });
    for_each_muster(layout.corps(), least, most, run_.poll(),
                    [&](const std::vector<int>& numbers, const Quota& taken) {
                      const mpz_class ways = count_by_orbits(layout, layout.squads(numbers), group,
                                                             share / musters, run_);
                      record(taken, ways);
                      return ways != 0;
                    });
  }

  Run& run_;
  const SetModel& model_;
  std::vector<std::vector<int>> symmetries_;
};

std::int64_t pieces_in(const SetModel& model) {
  std::int64_t pieces = 0;
  for (const Option& option : model.options) pieces += std::ssize(option.picks);
  return pieces;
}

class Armies final : public Engine {
 public:
  std::string_view name() const override { return "armies"; }
  bool takes_narrowed_tasks() const override { return true; }
  Splitting splitting(const Task& /*task*/) const override { return Splitting::cheap; }

  std::optional<Bid> bid(const Task& task, Run& run) const override {
    const Rules& rules = task.rules;
    const bool army = rules.question == Question::place && !rules.weighted() &&
                      rules.army_size() <= most_pieces && task.value == rules.army_size();
    const bool any_size = rules.question == Question::pack && !task.value;
    if (task.goal == Goal::optimise || !(army || any_size)) return std::nullopt;
    const SetModel* model = run.sets();
    if (model == nullptr || !model->exact) return std::nullopt;
    const char* why = "the attacks are pairwise, so the last pieces are counted in bit sets";
    if (any_size && pieces_in(*model) > most_pieces * 4) return std::nullopt;
    if (task.goal == Goal::list) return Bid{Bid::good, why};
    if (any_size) return Bid{Bid::fair, why};
    const double time = estimated_nanoseconds(*model, run.poll());
    if (time < quick_nanoseconds) return Bid{Bid::ideal, why};
    return Bid{time < hopeless_nanoseconds ? Bid::good : Bid::poor, why};
  }

  Tally count(const Task& task, Run& run) const override {
    const SetModel& model = *run.sets();
    if (model.contradictory) return {};
    if (task.rules.has_army) return {Census(task, run).army(), {}};
    Tally tally{0, std::vector<mpz_class>(model.base.size())};
    for (mpz_class& ways : Census(task, run).by_parts({0}, {pieces_in(model)})) {
      tally.total += tally.by_size.emplace_back(std::move(ways));
    }
    return tally;
  }

  void list(const Task& task, Run& run, const Sink& sink) const override {
    const SetModel& model = *run.sets();
    if (model.contradictory) return;
    const Field field(model, form_corps(model, all_options(model), run.poll()), run);
    const bool army = task.rules.has_army;
    for_each_muster(field.layout.corps(), army ? model.quota : Quota{0},
                    army ? model.quota : Quota{pieces_in(model)}, run.poll(),
                    [&](const std::vector<int>& numbers, const Quota& /*taken*/) {
                      list_ways(model, field.layout, field.layout.squads(numbers), run, sink);
                      return true;
                    });
  }
};

}  // namespace
}  // namespace armies

const Engine& armies_engine() { return instance<armies::Armies>(); }

}  // namespace enprise
