#include "engines/frontier/states.hpp"

#include <sys/mman.h>

#include <cstdlib>
#include <new>

namespace enprise::frontier {

void Words::Free::operator()(Word* words) const { std::free(words); }

void Words::grow(std::size_t words, std::size_t kept, Run& run) {
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  std::size_t bytes = (words + words / 4) * sizeof(Word);
  const std::size_t alignment = bytes >= huge_page ? huge_page : 64;
  bytes = (bytes + alignment - 1) / alignment * alignment;
  if (kept == 0) *this = {};
  Lease lease = run.reserve(bytes);
  std::unique_ptr<Word, Free> larger(static_cast<Word*>(std::aligned_alloc(alignment, bytes)));
  if (!larger) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  if (alignment == huge_page) madvise(larger.get(), bytes, MADV_HUGEPAGE);
#endif
  if (kept != 0) std::memcpy(larger.get(), data(), kept * sizeof(Word));
  words_ = std::move(larger);
  lease_ = std::move(lease);
  capacity_ = bytes / sizeof(Word);
}

void share_out(Run& run, std::size_t states, std::size_t jobs, const Run::Job& job) {
  constexpr std::size_t least_shared = 30'000;
  if (states >= least_shared) return run.parallel(jobs, job);
  for (std::size_t i = 0; i < jobs; ++i) job(i, run);
}

}  // namespace enprise::frontier
