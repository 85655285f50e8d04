#include "engines/frontier/states.hpp"

#include <sys/mman.h>

#include <cstdlib>
#include <new>

namespace enprise::frontier {

void Words::Free::operator()(Word* words) const { std::free(words); }

void Words::grow(std::size_t words, std::size_t kept, Run& run) {
  constexpr std::size_t huge_page = (std::size_t{2} << 20) / sizeof(Word);
  const std::size_t grain = words > huge_page / 2 ? huge_page : 8;
  const auto rounded = [&](std::size_t size) { return (size + grain - 1) / grain * grain; };
  const std::size_t capacity = rounded(words > huge_page / 2 ? words : words + words / 2);
  if (capacity <= addresses_) {
    lease_ = {};
    capacity_ = 0;
    lease_ = run.reserve(capacity * sizeof(Word));
    capacity_ = capacity;
    return;
  }
  if (kept == 0) *this = {};
  Lease lease = run.reserve(capacity * sizeof(Word));
  // Fresh pages cost more than the sweep that fills them, so a large array leaves room to grow.
  const std::size_t addresses = capacity > huge_page ? 3 * capacity : capacity;
  std::unique_ptr<Word, Free> larger(
      static_cast<Word*>(std::aligned_alloc(grain * sizeof(Word), addresses * sizeof(Word))));
  if (!larger) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  if (grain == huge_page) madvise(larger.get(), addresses * sizeof(Word), MADV_HUGEPAGE);
#endif
  if (kept != 0) std::memcpy(larger.get(), data(), kept * sizeof(Word));
  words_ = std::move(larger);
  lease_ = std::move(lease);
  capacity_ = capacity;
  addresses_ = addresses;
}

void share_out(Run& run, std::size_t states, std::size_t jobs, const Run::Job& job) {
  constexpr std::size_t least_shared = 30'000;
  if (states >= least_shared) return run.parallel(jobs, job);
  for (std::size_t i = 0; i < jobs; ++i) job(i, run);
}

}  // namespace enprise::frontier
