// The usual count of n queens: bitmask backtracking, cut about eightfold by turning the board so
// that, of the queens on its border, the one nearest a corner is at the top left.
// Usage: plain_queens N THREADS
#include <array>
#include <atomic>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <thread>
#include <vector>

namespace {

using Mask = std::uint32_t;

/// A placement stands for 8 divided by its queens that are nearest a corner: 1, 2, 3 or 4 of them.
constexpr std::uint64_t thirds_of_eight = 24;

/// The placements with the first two rows' queens on given columns.
class Search {
 public:
  Search(int n, int first, int second) : n_(n), first_(first) {
    const Mask all = (Mask{1} << n) - 1;
    const Mask sides = 1 | (Mask{1} << (n - 1));
    for (int row = 0; row < n; ++row) {
      allowed_[row] = row < first || row > n - 1 - first ? all ^ sides : all;
      // A queen in the corner leaves one reflection, which the second row and column settle.
      if (first == 0 && row <= second) allowed_[row] &= ~Mask{2};
    }
    allowed_[n - 1] &= (all >> first) & (all << first);
    allowed_[0] &= Mask{1} << first;
    allowed_[1] &= Mask{1} << second;
  }

  std::uint64_t thirds(int row = 0, Mask columns = 0, Mask left = 0, Mask right = 0) {
    if (row == n_) return thirds_of_eight / nearest();
    std::uint64_t total = 0;
    for (Mask open = allowed_[row] & ~(columns | left | right); open != 0; open &= open - 1) {
      const Mask queen = queens_[row] = open & -open;
      total += thirds(row + 1, columns | queen, (left | queen) << 1, (right | queen) >> 1);
    }
    return total;
  }

 private:
  int nearest() const {
    if (first_ == 0) return 1;
    const int last = n_ - 1;
    return 1 + (queens_[first_] == Mask{1} << last) + (queens_[last - first_] == 1) +
           (queens_[last] == Mask{1} << (last - first_));
  }

  int n_;
  int first_;
  std::array<Mask, 32> allowed_{};
  std::array<Mask, 32> queens_{};
};

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const int n = std::atoi(argv[1]);
  const int threads = std::atoi(argv[2]);
  if (n < 4 || n > 31 || threads < 1) return 2;
  std::atomic<int> next = 0;
  std::atomic<std::uint64_t> thirds = 0;
  const auto work = [&] {
    for (int job = next++; job < n / 2 * n; job = next++) {
      thirds += Search(n, job / n, job % n).thirds();
    }
  };
  std::vector<std::thread> workers;
  for (int i = 0; i < threads; ++i) workers.emplace_back(work);
  for (std::thread& worker : workers) worker.join();
  std::printf("%llu\n", static_cast<unsigned long long>(thirds / 3));
}
