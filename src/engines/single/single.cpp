// `best` and `place` with one new piece. The safe squares are those that neither the fixed pieces'
// attacks nor the new piece's attacks, reversed, reach from the pieces on the board. Each row of
// them is then scored at once. The time is linear in the board, but for hoppers, and for riders on
// a wrapped board, which are followed from every square.

#include <algorithm>
#include <functional>
#include <vector>

#include "engines/engine.hpp"
#include "engines/single/scorer.hpp"

namespace enprise::single {

Setting::Setting(const Rules& rules, int kind, Run& run)
    : rules(rules), rays(rules.kinds[kind].rays), run(run) {
  if (!rules.has_targets()) return;
  covered = covered_by_fixed(rules, run.poll());
  std::vector<Word> targets(words_for(rules.geometry.columns));
  for (int row = 0; row < rules.geometry.rows; ++row) {
    if (!covered.has_row(row)) continue;
    rules.target_row(row, targets);
    intersect_row(targets, covered.row(row));
    covered_value += rules.row_weight(row, targets);
  }
}

void Setting::open_row(int row, EditRow out) const {
  rules.target_row(row, out);
  if (covered.has_row(row)) subtract_row(out, covered.row(row));
}

namespace {

/// In `place` a square is worth its own weight.
class OwnWeight final : public Scorer {
 public:
  explicit OwnWeight(const Rules& rules) : rules_(rules) {}

  Value keep_best(int row, EditRow squares) override {
    if (!rules_.weighted()) return 1;
    return keep_best_by(rules_, squares, [&](int column) { return rules_.weight({row, column}); });
  }
  std::optional<Value> limit() const override {
    return rules_.weighted() ? std::nullopt : std::optional<Value>(1);
  }

 private:
  const Rules& rules_;
};

int kind_of_the_piece(const Rules& rules) {
  const auto placed = [](const Kind& kind) { return kind.quota == 1; };
  return static_cast<int>(std::find_if(rules.kinds.begin(), rules.kinds.end(), placed) -
                          rules.kinds.begin());
}

/// Calls `visit(row, squares, value)` with the best squares of parts of each row. With `first`, it
/// stops once no later square can be better.
void scan(const Rules& rules, Run& run, bool first,
          const std::function<void(int, Row, Value)>& visit) {
  const int kind = kind_of_the_piece(rules);
  const Lease lease = run.reserve(rules.geometry.size() / 4);
  const Setting setting(rules, kind, run);
  const SquareSet unsafe = unsafe_squares(setting);
  std::unique_ptr<Scorer> quick = std::make_unique<OwnWeight>(rules);
  std::unique_ptr<WalkedScorer> walked;
  if (rules.has_targets()) {
    walked = walked_scorer(setting);
    quick = sliced_scorer(setting);
    if (!quick) quick = summed_scorer(setting);
  }
  const bool limited = first && quick && (!walked || walked->in_the_way().empty());
  std::vector<Word> squares(words_for(rules.geometry.columns));
  std::vector<Word> blocking = squares;
  for (int row = 0; row < rules.geometry.rows; ++row) {
    run.tick(static_cast<std::int64_t>(squares.size()) * (rules.weighted() ? 200 : 3) + 20);
    rules.admitted_row(kind, row, squares);
    if (unsafe.has_row(row)) subtract_row(squares, unsafe.row(row));
    if (walked && walked->in_the_way().has_row(row)) {
      blocking = squares;
      intersect_row(blocking, walked->in_the_way().row(row));
      subtract_row(squares, blocking);
      if (first_column(blocking)) visit(row, blocking, walked->keep_best(row, blocking));
    }
    if (!first_column(squares)) continue;
    const Value value = (quick ? *quick : *walked).keep_best(row, squares);
    visit(row, squares, value);
    if (limited && value == quick->limit()) return;
  }
}

/// On a tiny wrapped board a lame leap can pass over the very square that it lands on.
bool has_a_leap_round_the_board(const Rules& rules) {
  const int side = std::min(rules.geometry.rows, rules.geometry.columns);
  for (const PieceGroup& group : rules.board.pieces()) {
    for (const Move& move : group.piece.moves()) {
      const int length = std::max(std::abs(move.up), std::abs(move.right));
      if (move.gait == Gait::lame && length > side) return rules.geometry.wrap != Wrap::none;
    }
  }
  return false;
}

class Single final : public Engine {
 public:
  std::string_view name() const override { return "single"; }

  std::optional<Bid> bid(const Task& task, Run& /*run*/) const override {
    const Rules& rules = task.rules;
    const bool asked = rules.question == Question::best || rules.question == Question::place;
    if (!asked || rules.army_size() != 1 || has_a_leap_round_the_board(rules)) return std::nullopt;
    return Bid{Bid::ideal, "one piece can be tried on every square"};
  }

  void optimise(const Task& task, Run& run) const override {
    const Rules& rules = task.rules;
    std::optional<Value> best;
    Pick pick{kind_of_the_piece(rules), 0};
    scan(rules, run, true, [&](int row, Row squares, Value value) {
      if (best && rules.reaches(*best, value)) return;
      best = value;
      pick.square = rules.geometry.index({row, first_column(squares).value()});
    });
    if (best) run.offer({&pick, 1});
  }

  Tally count(const Task& task, Run& run) const override {
    std::int64_t count = 0;
    scan(task.rules, run, false, [&](int /*row*/, Row squares, Value value) {
      if (value == task.value) count += count_row(squares);
    });
    return {count};
  }

  void list(const Task& task, Run& run, const Sink& sink) const override {
    const int kind = kind_of_the_piece(task.rules);
    scan(task.rules, run, false, [&](int row, Row squares, Value value) {
      if (value != task.value) return;
      for_each_bit(squares, [&](int column) {
        const Pick pick{kind, task.rules.geometry.index({row, column})};
        sink({&pick, 1});
      });
    });
  }
};

}  // namespace
}  // namespace enprise::single

namespace enprise {

const Engine& single_engine() { return instance<single::Single>(); }

}  // namespace enprise
