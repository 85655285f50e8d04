#include "enprise/solve.hpp"

#include <optional>
#include <utility>

#include "enprise/error.hpp"
#include "model/remarks.hpp"
#include "solve/enumerate.hpp"
#include "solve/options.hpp"

namespace enprise {
namespace {

/// The steps of one solve: the optimum, then the list or the count.
class Solver {
 public:
  Solver(const Rules& rules, const Options& options)
      : rules_(rules), options_(options), session_(rules, options) {}

  Result solve() {
    const bool finished = session_.supervise([this] { work(); });
    if (!finished) result_.reason = session_.stop_reason();
    if (finished) result_.status = impossible_ ? Status::impossible : Status::solved;
    if (!impossible_) {
      result_.value = finished && known_value_ ? known_value_ : standing_.value();
      if (optimised_ || !finished || known_value_) result_.bound = standing_.bound();
      result_.placement = standing_.take_placement();
    }
    if (finished && tally_ && wants_count(options_)) report(*tally_);
    result_.engine = planner_.engine();
    result_.seconds = session_.seconds();
    return std::move(result_);
  }

 private:
  void work() {
    if (!counts_without_optimum()) {
      optimise();
      if (!impossible_ && options_.on_placement) {
        tally_ = list_placements(session_, planner_, task(Goal::list));
      }
      if (impossible_) tally_ = Tally{};
    }
    if (!wants_count(options_) || tally_) return;
    tally_ = count_placements(session_, planner_, task(Goal::count));
    if (optimised_) {
      if (tally_->total == 0 && options_.modulus == 0) {
        throw InternalError("a placement was found, but none was counted");
      }
    } else if (reduced(tally_->total) != 0) {
      if (rules_.is_feasibility()) known_value_ = rules_.army_size();
    } else if (options_.modulus == 0) {
      impossible_ = true;
    } else {
      optimise();  // A residue of 0 does not say whether there is a placement.
    }
  }

  bool counts_without_optimum() const {
    return options_.count_only && wants_count(options_) && !options_.on_placement &&
           (wants_any_size(options_) || rules_.is_feasibility());
  }

  Task task(Goal goal) const {
    if (wants_any_size(options_)) return enumeration_task(session_, goal, std::nullopt);
    return enumeration_task(session_, goal, standing_.value().value_or(rules_.army_size()));
  }

  void optimise() {
    if (rules_.question == Question::pack || rules_.question == Question::peace) {
      standing_.offer(rules_.placement(), session_.poll());
    }
    if (!rules_.has_army || rules_.army_size() <= rules_.free_squares()) {
      planner_.optimise(Task(rules_, Goal::optimise), standing_);
    }
    optimised_ = true;
    impossible_ = !standing_.value();
    if (!impossible_) return;
    try {
      result_.reason = standing_.blamed ? unreachable(rules_, *standing_.blamed)
                                        : simple_obstacle(rules_, session_.poll());
    } catch (const Stopped&) {
      // The proof stands without its reason.
    }
  }

  mpz_class reduced(const mpz_class& count) const {
    return options_.modulus == 0 ? count : mpz_class(count % options_.modulus);
  }

  void report(const Tally& tally) {
    result_.count = Count(reduced(tally.total).get_str());
    if (!options_.by_size) return;
    std::vector<Count>& counts = result_.by_size.emplace();
    for (const mpz_class& count : tally.by_size) counts.emplace_back(reduced(count).get_str());
    while (!counts.empty() && counts.back() == Count()) counts.pop_back();
  }

  const Rules& rules_;
  const Options& options_;
  Session session_;
  Planner planner_{session_};
  Standing standing_{session_};
  Result result_;
  std::optional<Tally> tally_;
  std::optional<Value> known_value_;
  bool optimised_ = false;
  bool impossible_ = false;
};

}  // namespace

Result solve(const Problem& problem, const Options& options) {
  const Rules rules(problem);
  validate_options(rules, options);
  return Solver(rules, options).solve();
}

}  // namespace enprise
