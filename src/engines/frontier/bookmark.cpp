#include "engines/frontier/bookmark.hpp"

#include <numeric>
#include <utility>

#include "engines/frontier/heading.hpp"

namespace enprise::frontier {

Bookmark::Bookmark(const SetModel& model, std::vector<const Plan*> plans, std::vector<Value> scores,
                   Keeper* keeper)
    : model_(model), plans_(std::move(plans)), scores_(std::move(scores)), keeper_(keeper) {}

/// The number of undecided picks tells the place, and the heading confirms what its rows mean.
std::optional<Bookmark::Place> Bookmark::find_kept() const {
  const std::optional<TableSize> size = keeper_ != nullptr ? keeper_->kept_size() : std::nullopt;
  if (!size) return std::nullopt;
  for (std::size_t leg = 0; leg < plans_.size(); ++leg) {
    const auto position =
        find_position(model_, std::span(plans_).subspan(leg), size->undecided,
                      [&](std::size_t at) { return keeper_->has_kept(heading(leg, at)); });
    if (position) return Place{leg, *position, *size};
  }
  return std::nullopt;
}

TableHeading Bookmark::heading(std::size_t leg, std::size_t position) const {
  TableHeading heading = heading_of(model_, std::span(plans_).subspan(leg), position);
  if (!scores_.empty()) heading.final_score = std::reduce(scores_.begin() + leg, scores_.end());
  return heading;
}

void Bookmark::resume(std::size_t leg, Sweep& sweep) const {
  if (!kept_ || kept_->leg != leg) return;
  keeper_->read_kept(sweep.restart_at(kept_->position, kept_->size.rows, kept_->size.count_words));
}

void Bookmark::keep_if_due(std::size_t leg, const mpz_class& factor, Sweep& sweep) const {
  if (keeper_ == nullptr || sweep.position() == plans_[leg]->steps.size()) return;
  const Shape& shape = sweep.layer().shape;
  if (!keeper_->wants_table(sweep.states() * shape.stride() * sizeof(Word))) return;
  const TableHeading said = heading(leg, sweep.position());
  keeper_->keep(said, {said.undecided.size(), sweep.states(), shape.limbs, factor}, sweep.blocks());
}

}  // namespace enprise::frontier
