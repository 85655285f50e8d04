#include "solve/stage.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "model/digest.hpp"

namespace enprise {
namespace {

constexpr std::size_t fewest_units = 256;
constexpr std::size_t units_per_shard = 16;

std::string digest_of(const Rules& rules, const std::vector<Work>& all) {
  Digest digest;
  for (const Work& work : all) {
    for (const auto* picks : {&work.unit.restriction.forced, &work.unit.restriction.forbidden}) {
      digest.add(picks->size());
      for (const Pick pick : *picks) {
        digest.add_text(rules.kinds[pick.kind].piece.name());
        digest.add(rules.kinds[pick.kind].colour);
        digest.add(pick.square);
      }
    }
    for (const LineRule& line : work.unit.restriction.lines) {
      for (const int field : {int{line.is_row}, line.index, int{line.occupied}}) digest.add(field);
    }
    digest.add(work.unit.multiplicity);
    if (work.unit.modulus != 0) digest.add(work.unit.modulus);
    const Symmetry map = work.fixed_by.value_or(Symmetry{});
    for (const bool flag : {map.transposes, map.flips_rows, map.flips_columns}) digest.add(flag);
    for (const int shift : {map.down, map.right}) digest.add(shift);
  }
  return digest.hex();
}

/// Units come largest first and are dealt in rounds, so every other round goes the other way. The
/// last, which may be short, falls to the shards that were dealt least just before.
void even_out(std::vector<Work>& all, std::size_t shards) {
  for (std::size_t rounds = (all.size() + shards - 1) / shards; rounds >= 2; rounds -= 2) {
    const std::span round = std::span(all).subspan((rounds - 2) * shards, shards);
    std::reverse(round.begin(), round.end());
  }
}

}  // namespace

Stage plan_stage(Session& session, Planner& planner, const Task& task, std::optional<Shard> share) {
  const Shard shard = share.value_or(Shard{});
  std::vector<Work> all;
  const std::size_t wanted = std::max(fewest_units, units_per_shard * shard.of);
  for (Unit& unit : share ? planner.split(task, wanted, shard.of) : std::vector<Unit>(1)) {
    all.push_back({std::move(unit)});
  }
  even_out(all, shard.of);
  Stage stage;
  for (const Work& work : all) {
    if (work.unit.modulus != 0)
      stage.modulus = std::max<mpz_class>(stage.modulus, 1) * work.unit.modulus;
  }
  if (task.goal == Goal::count && session.options.distinct) {
    // Burnside's lemma: the classes number the mean of the placements that each symmetry fixes.
    const std::vector<Symmetry> group = symmetries(task.rules, session.poll());
    stage.divisor = group.size();
    for (const auto& [map, size] : conjugacy_classes(task.rules.geometry, group, session.poll())) {
      if (!map.is_identity()) all.push_back({{{}, size}, map});
    }
  }
  stage.plan = digest_of(task.rules, all);
  for (std::size_t i = shard.index - 1; i < all.size(); i += shard.of) {
    stage.work.push_back(std::move(all[i]));
  }
  return stage;
}

}  // namespace enprise
