// Tries every placement and asks the Checker. It is slow, and simple enough to trust on reading:
// every other engine is tested against it.
#include <algorithm>
#include <vector>

#include "engines/engine.hpp"
#include "model/checker.hpp"

namespace enprise {
namespace {

constexpr int most_squares = 4096;

class Enumeration {
 public:
  using Visit = std::function<void(const std::vector<Pick>&, Value)>;

  Enumeration(const Task& task, Run& run, Visit visit)
      : task_(task), rules_(task.rules), run_(run), checker_(rules_), visit_(std::move(visit)) {
    for (const Kind& kind : rules_.kinds) left_.push_back(kind.quota);
  }

  /// Visits each valid placement that adds pieces from `first_square` on, if it reaches the goal.
  void extend(int first_square) {
    run_.tick(300);
    if (!rules_.has_army || picks_.size() == rules_.army_size()) {
      const std::optional<Value> value = checker_.value(picks_);
      if (value && rules_.reaches(*value, run_.goal()) && belongs_to_task()) visit_(picks_, *value);
    }
    for (int square = first_square; square < rules_.geometry.size(); ++square) {
      for (int kind = 0; kind < rules_.kinds.size(); ++kind) {
        if (rules_.has_army && left_[kind] == 0) continue;
        if (!rules_.admits(kind, rules_.geometry.square(square))) continue;
        picks_.push_back({kind, square});
        --left_[kind];
        extend(square + 1);
        ++left_[kind];
        picks_.pop_back();
      }
    }
  }

 private:
  bool belongs_to_task() const {
    const auto placed = [&](Pick pick) {
      return std::find(picks_.begin(), picks_.end(), pick) != picks_.end();
    };
    const auto image_placed = [&](Pick pick) {
      return placed(task_.fixed_by->apply(rules_, pick));
    };
    const auto kept = [&](const LineRule& line) {
      return line.occupied == std::any_of(picks_.begin(), picks_.end(), [&](Pick pick) {
               return rules_.kinds[pick.kind].colour == Colour::white &&
                      line.holds(rules_.geometry.square(pick.square));
             });
    };
    const std::vector<LineRule>& lines = task_.restriction.lines;
    const std::vector<Pick>& forced = task_.restriction.forced;
    const std::vector<Pick>& forbidden = task_.restriction.forbidden;
    return std::all_of(forced.begin(), forced.end(), placed) &&
           std::none_of(forbidden.begin(), forbidden.end(), placed) &&
           std::all_of(lines.begin(), lines.end(), kept) &&
           (!task_.fixed_by || std::all_of(picks_.begin(), picks_.end(), image_placed));
  }

  const Task& task_;
  const Rules& rules_;
  Run& run_;
  Checker checker_;
  Visit visit_;
  std::vector<Pick> picks_;
  std::vector<std::int64_t> left_;
};

class Reference final : public Engine {
 public:
  std::string_view name() const override { return "reference"; }
  bool takes_narrowed_tasks() const override { return true; }
  bool takes_line_rules() const override { return true; }

  std::optional<Bid> bid(const Task& task, Run& /*run*/) const override {
    if (task.rules.geometry.size() > most_squares) return std::nullopt;
    return Bid{Bid::fallback, "every placement is tried"};
  }

  void optimise(const Task& task, Run& run) const override {
    Enumeration(task, run, [&](const std::vector<Pick>& picks, Value) {
      run.offer(picks);
    }).extend(0);
  }

  Tally count(const Task& task, Run& run) const override {
    Tally tally;
    list(task, run, [&](std::span<const Pick> picks) {
      tally.by_size.resize(std::max(tally.by_size.size(), picks.size() + 1));
      ++tally.by_size[picks.size()];
      ++tally.total;
    });
    return tally;
  }

  void list(const Task& task, Run& run, const Sink& sink) const override {
    Enumeration(task, run, [&](const std::vector<Pick>& picks, Value) { sink(picks); }).extend(0);
  }
};

}  // namespace

const Engine& reference_engine() { return instance<Reference>(); }

}  // namespace enprise
