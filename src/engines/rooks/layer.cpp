#include "engines/rooks/layer.hpp"

#include <bit>
#include <utility>

namespace enprise::rooks {

void Layer::clear() {
  if (size() * 16 > slots_.size()) {
    std::fill(slots_.begin(), slots_.end(), 0);
  } else {
    // Backwards, so that the probes for the states that are left stay unbroken.
    for (std::size_t i = size(); i-- > 0;) slot_of(state(i)) = 0;
  }
  entries_.clear();
}

std::uint32_t& Layer::slot_of(std::uint64_t state) {
  std::size_t at = (state * 0x9E3779B97F4A7C15) >> (64 - std::countr_zero(slots_.size()));
  while (slots_[at] != 0 && entries_[slots_[at] - 1].state != state) {
    at = (at + 1) & (slots_.size() - 1);
  }
  return slots_[at];
}

void Layer::grow() {
  capacity_ = std::max<std::size_t>(2 * capacity_, 8);
  if (capacity_ > std::size_t{1} << 30) throw GaveWay{"there are too many states"};
  const std::size_t each = sizeof(Entry) + 2 * sizeof(std::uint32_t) + width_ * sizeof(Word);
  const Lease old_lease = std::exchange(lease_, run_->reserve(capacity_ * each));
  const auto old =
      std::exchange(counts_, std::make_unique_for_overwrite<Word[]>(capacity_ * width_));
  entries_.reserve(capacity_);
  slots_.assign(2 * capacity_, 0);
  for (std::size_t i = 0; i < size(); ++i) {
    const Entry& entry = entries_[i];
    run_->tick(20 + entry.end - entry.first);
    slot_of(entry.state) = static_cast<std::uint32_t>(i + 1);
    Word* to = counts(i, entry.first);
    std::copy_n(&old[to - counts_.get()], entry.end - entry.first, to);
  }
}

void Layer::add(std::uint64_t state, Series series, int times) {
  if (size() == capacity_) grow();
  std::uint32_t& slot = slot_of(state);
  if (slot == 0) {
    entries_.push_back({state, series.first, series.first});
    slot = static_cast<std::uint32_t>(size());
  }
  const std::size_t i = slot - 1;
  Entry& entry = entries_[i];
  if (keeps_ != Keeps::all && series.first != entry.first) {
    if ((series.first > entry.first) != (keeps_ == Keeps::most_pieces)) return;
    entry.first = entry.end = series.first;
  }
  while (entry.first > series.first) *counts(i, --entry.first) = 0;
  while (entry.end < series.first + std::ssize(series.counts)) *counts(i, entry.end++) = 0;
  Word* to = counts(i, series.first);
  const Word modulus = modulus_;
  if (times == 1) {
    for (const Word count : series.counts) *to = add_modulo(*to, count, modulus), ++to;
    return;
  }
  __extension__ using Double = unsigned __int128;
  for (const Word count : series.counts) {
    const auto product = static_cast<Word>(Double{count} * Word(std::abs(times)) % modulus);
    *to = add_modulo(*to, times > 0 ? product : modulus - product, modulus);
    ++to;
  }
}

}  // namespace enprise::rooks
