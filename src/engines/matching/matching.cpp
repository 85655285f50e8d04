// Packs one kind of piece in polynomial time, reading the board directly. Where every leap changes
// the colour of a square (knights, pawns, wazirs, any single leaper), a packing is an independent
// set of a bipartite graph, found from a matching or, with weights, a minimum cut. Where the piece
// rides two families of lines (rooks, bishops), it is a matching of their unbroken stretches. Part
// of a largest packing answers `place`. Time and memory grow a little faster than the board.
#include "engines/engine.hpp"
#include "engines/matching/packings.hpp"
#include "model/routes.hpp"
#include "reduce/packer.hpp"

namespace enprise {
namespace {

class MatchingEngine final : public Engine {
 public:
  std::string_view name() const override { return "matching"; }

  std::optional<Bid> bid(const Task& task, Run& /*run*/) const override {
    const Rules& rules = task.rules;
    const bool takes_part =
        rules.question == Question::place && rules.kinds.size() == 1 && !rules.weighted();
    if (task.goal != Goal::optimise || !(rules.question == Question::pack || takes_part)) {
      return std::nullopt;
    }
    const std::optional<int> kind = mildest_kind(rules);
    if (!kind || !is_pairwise(rules)) return std::nullopt;
    const std::vector<Ray> rays = clash_rays(rules, *kind);
    if (matching::are_two_families_of_lines(rays)) {
      return Bid{Bid::ideal, "the piece rides two families of lines"};
    }
    if (!matching::find_colouring(rules.geometry, rays)) return std::nullopt;
    return Bid{Bid::ideal, "the graph of attacks is bipartite"};
  }

  void optimise(const Task& task, Run& run) const override {
    const Rules& rules = task.rules;
    const int kind = mildest_kind(rules).value();
    const std::vector<Ray> rays = clash_rays(rules, kind);
    const Lease planes = run.reserve(rules.geometry.size() / 2);
    const SquareSet room = peaceful_squares(rules, kind, run.poll());
    const auto colouring = matching::find_colouring(rules.geometry, rays);
    std::vector<int> squares = colouring
                                   ? matching::pack_leapers(rules, room, rays, *colouring, run)
                                   : matching::pack_riders(rules, room, rays, run);
    if (rules.has_army) {
      if (std::ssize(squares) < rules.army_size()) return;
      squares.resize(rules.army_size());
    }
    Placement placement = rules.placement();
    for (const int square : squares) {
      placement[kind].squares.insert(rules.geometry.square(square));
      run.tick(5);
    }
    run.offer(std::move(placement));
  }
};

}  // namespace

const Engine& matching_engine() { return instance<MatchingEngine>(); }

}  // namespace enprise
