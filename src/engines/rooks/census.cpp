#include "engines/rooks/census.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "reduce/sub_armies.hpp"

namespace enprise::rooks {
namespace {

bool has_single_squares(const Lattice& lattice, const Graph& graph) {
  const auto is_single = [&](const Link& link) {
    const std::vector<Stand>& stands = lattice.crossings[link.crossing].stands;
    return stands.size() == 1 && stands[0].pieces == 1;
  };
  return !graph.folded && std::all_of(graph.links.begin(), graph.links.end(), [&](const auto& own) {
    return std::all_of(own.begin(), own.end(), is_single);
  });
}

/// At least the most pieces that the graph can hold.
int room_in(const Lattice& lattice, const Graph& graph, bool apart) {
  std::array<int, 2> by_family{};
  for (int line = 0; line < graph.size(); ++line) {
    int pieces = 0;
    for (const Link& link : graph.links[line]) {
      for (const Stand& stand : lattice.crossings[link.crossing].stands) {
        pieces = apart ? std::max(pieces, stand.pieces) : pieces + stand.pieces;
      }
    }
    by_family.at(graph.family[line]) += pieces;
  }
  return graph.folded ? by_family[0] + by_family[1] : std::min(by_family[0], by_family[1]);
}

}  // namespace

Census::Census(const Task& task, std::vector<Heights> boards) : task_(task) {
  for (Heights& heights : boards) {
    const int capacity = capacity_of(heights);
    parts_.push_back({.heights = std::move(heights), .capacity = capacity});
  }
  share_out_the_pieces();
  for (Part& part : parts_) choose_method(part, nullptr, {});
}

Census::Census(const Task& task, const Lattice& lattice, const Poll& poll)
    : task_(task),
      rule_{keeps_apart(task.rules), task.rules.has_targets()},
      contradictory_(lattice.contradictory) {
  for (const Graph& graph : lattice.graphs) {
    poll(std::int64_t{100} * graph.size());
    Part& part = parts_.emplace_back(Part{.graph = &graph});
    if (!rule_.covers && has_single_squares(lattice, graph)) part.heights = heights_of(graph);
    part.capacity =
        part.heights ? capacity_of(*part.heights) : room_in(lattice, graph, rule_.apart);
  }
  share_out_the_pieces();
  if (contradictory_) parts_.clear();
  for (Part& part : parts_) {
    choose_method(part, &lattice, poll);
    if (std::isinf(part.nanoseconds)) return;
  }
}

void Census::share_out_the_pieces() {
  std::int64_t capacity = 0;
  for (const Part& part : parts_) capacity += part.capacity;
  if (task_.value) {
    pieces_ = *task_.value - std::ssize(task_.restriction.forced);
    const bool fills_the_army = !task_.rules.has_army || task_.value == task_.rules.army_size();
    contradictory_ = contradictory_ || *pieces_ < 0 || *pieces_ > capacity || !fills_the_army;
  }
  for (Part& part : parts_) {
    const std::int64_t pieces = contradictory_ ? 0 : pieces_.value_or(capacity);
    const std::int64_t least = pieces_ ? pieces - (capacity - part.capacity) : 0;
    part.wanted = {static_cast<int>(std::max<std::int64_t>(least, 0)),
                   static_cast<int>(std::min<std::int64_t>(pieces, part.capacity)),
                   !pieces_ && !task_.by_size, pieces_ && !task_.rules.has_army && rule_.apart,
                   task_.modulus};
  }
}

void Census::choose_method(Part& part, const Lattice* lattice, const Poll& poll) const {
  const Wanted& wanted = part.wanted;
  if (part.heights) {
    const double words = wanted.modulus != 0 ? 1 : wanted.most / 5.0;
    const auto lines = static_cast<double>(part.heights->size());
    part.nanoseconds = lines * std::min(wanted.most + 1.0, lines - wanted.least + 1) * (20 + words);
    return;
  }
  part.nanoseconds = !rule_.covers && has_single_squares(*lattice, *part.graph)
                         ? glynn_nanoseconds(*part.graph, wanted)
                         : std::numeric_limits<double>::infinity();
  std::optional<Plan> plan = plan_sweep(*lattice, *part.graph, rule_, wanted, poll);
  if (!plan || plan->nanoseconds * moduli_for(*plan, wanted) > part.nanoseconds) return;
  part.nanoseconds = plan->nanoseconds * moduli_for(*plan, wanted);
  part.plan = std::move(plan);
}

double Census::nanoseconds() const {
  double sum = 0;
  for (const Part& part : parts_) sum += part.nanoseconds;
  return sum;
}

Tally Census::tally(Run& run) const {
  if (contradictory_) return {};
  std::int64_t most = 0;
  for (const Part& part : parts_) most += part.wanted.most;
  const SubArmies sizes(std::array{pieces_.value_or(most)});
  const double all_nanoseconds = std::max(nanoseconds(), 1.0);
  Counts whole{1};
  for (const Part& part : parts_) {
    const Wanted& wanted = part.wanted;
    const double share = part.nanoseconds / all_nanoseconds;
    Counts counts = part.heights ? count_by_heights(*part.heights, wanted, run)
                    : part.plan  ? count_by_sweep(*part.plan, rule_, wanted, share, run)
                                 : count_by_glynn(*part.graph, wanted, share, run);
    if (part.heights) run.advance(share);
    for (; wanted.only_sum && counts.size() > 1; counts.pop_back()) counts[0] += counts.back();
    if (pieces_ && &part == &parts_.back()) {
      // Only one term of the last product is wanted.
      Tally tally;
      for (std::int64_t size = 0; size < std::ssize(counts); ++size) {
        if (*pieces_ - size >= std::ssize(whole)) continue;
        run.tick(20 + 10 * static_cast<std::int64_t>(mpz_size(counts[size].get_mpz_t())));
        tally.total += whole[*pieces_ - size] * counts[size];
      }
      return tally;
    }
    whole = sizes.product(whole, counts, run.poll());
    for (std::size_t i = 0; task_.modulus != 0 && i < whole.size(); ++i) whole[i] %= task_.modulus;
  }
  Tally tally{0, Counts(task_.restriction.forced.size())};
  for (mpz_class& count : whole) tally.total += tally.by_size.emplace_back(std::move(count));
  return tally;
}

}  // namespace enprise::rooks
