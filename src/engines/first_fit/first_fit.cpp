// Places an army on a large board that has room to spare, each piece on the first square that is
// still safe. It takes any pairwise attacks and never expands the board into sets; the time is
// linear in the board. If the squares run out after all, it gives way.
#include <algorithm>
#include <numeric>
#include <vector>

#include "engines/engine.hpp"
#include "model/routes.hpp"
#include "reduce/packer.hpp"

namespace enprise {
namespace first_fit {
namespace {

/// Smaller boards are quick for every other engine.
constexpr int least_squares = 1024;

/// At least the squares that one piece closes to others, counting its attackers' squares.
double most_closed(const Rules& rules) {
  const Geometry& geometry = rules.geometry;
  double closed = 1;
  for (int k = 0; k < rules.kinds.size(); ++k) {
    for (const Ray& ray : clash_rays(rules, k)) {
      const bool winds = geometry.wrap == Wrap::torus && ray.down != 0 && ray.right != 0;
      const double line = winds ? std::lcm(geometry.rows, geometry.columns)
                                : std::max(geometry.rows, geometry.columns);
      // Opposite rays share a line.
      closed += ray.is_line() ? line / 2 : ray.range;
    }
  }
  return closed;
}

void close_around(const Rules& rules, int kind, Square square, std::vector<SquareSet>& room,
                  Run& run) {
  for (int other = kind; other < room.size(); ++other) {
    for_each_clash(rules, kind, square, other, [&](Square at) {
      run.tick(5);
      room[other].erase(at);
    });
  }
}

class FirstFit final : public Engine {
 public:
  std::string_view name() const override { return "first-fit"; }

  std::optional<Bid> bid(const Task& task, Run& /*run*/) const override {
    const Rules& rules = task.rules;
    if (task.goal != Goal::optimise || rules.question != Question::place || rules.weighted() ||
        rules.geometry.size() < least_squares || !is_pairwise(rules) ||
        static_cast<double>(rules.army_size()) * most_closed(rules) >
            static_cast<double>(rules.free_squares())) {
      return std::nullopt;
    }
    return Bid{Bid::ideal, "the board has room to spare"};
  }

  void optimise(const Task& task, Run& run) const override {
    const Rules& rules = task.rules;
    const Lease lease = run.reserve(2 * rules.kinds.size() * (rules.geometry.size() / 8));
    std::vector<SquareSet> room = peaceful_squares(rules, run.poll());
    Placement placement = rules.placement();
    for (int k = 0; k < rules.kinds.size(); ++k) {
      std::int64_t left = rules.kinds[k].quota;
      for (int row = 0; row < rules.geometry.rows && left > 0; ++row) {
        run.tick(rules.geometry.columns / 32 + 10);
        // Closing squares clears bits in place, so the row stays where it is.
        const Row bits = room[k].row(row);
        for (std::size_t w = 0; w < bits.size(); ++w) {
          for (; bits[w] != 0 && left > 0; --left) {
            const Square square{row, static_cast<int>(w * 64) + std::countr_zero(bits[w])};
            placement[k].squares.insert(square);
            close_around(rules, k, square, room, run);
          }
        }
      }
      if (left > 0) throw GaveWay{"the safe squares ran out"};
    }
    run.offer(std::move(placement));
  }
};

}  // namespace
}  // namespace first_fit

const Engine& first_fit_engine() { return instance<first_fit::FirstFit>(); }

}  // namespace enprise
