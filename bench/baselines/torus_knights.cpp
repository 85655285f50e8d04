// torus_knights N: non-attacking knights of any number on the N x N torus (N from 5 to 14), modulo
// 2^64. It is the trace of a transfer matrix on pairs of rows, and shares nothing with enprise.
#include <algorithm>
#include <array>
#include <cstdint>
#include <iostream>
#include <set>
#include <string>
#include <vector>

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const int n = std::stoi(argv[1]);
  const unsigned all = (1U << n) - 1;
  const auto turned = [&](unsigned row, int by) { return (row << by | row >> (n - by)) & all; };
  const auto attacked = [&](unsigned row, int by) { return turned(row, by) | turned(row, n - by); };
  const auto mirrored = [&](unsigned row) {
    unsigned image = 0;
    for (int column = 0; column < n; ++column) image = image << 1 | (row >> column & 1);
    return image;
  };
  std::vector<std::array<unsigned, 2>> pairs;
  for (unsigned a = 0; a <= all; ++a) {
    for (unsigned b = 0; b <= all; ++b) {
      if ((attacked(a, 2) & b) == 0) pairs.push_back({a, b});
    }
  }
  const auto index = [&](unsigned a, unsigned b) {
    return std::lower_bound(pairs.begin(), pairs.end(), std::array{a, b}) - pairs.begin();
  };
  std::vector<std::vector<int>> next(pairs.size());
  std::vector<std::array<int, 2>> starts;  // a pair, and how many images it stands for
  for (int i = 0; i < std::ssize(pairs); ++i) {
    const auto [a, b] = pairs[i];
    const unsigned free = all & ~attacked(a, 1) & ~attacked(b, 2);
    for (unsigned c = free; c != 0; c = (c - 1) & free) next[i].push_back(index(b, c));
    next[i].push_back(index(b, 0));
    std::set<std::array<unsigned, 2>> images;
    for (const auto& [x, y] : {pairs[i], std::array{mirrored(a), mirrored(b)}}) {
      for (int by = 0; by < n; ++by) {
        images.insert({turned(x, by), turned(y, by)});
        images.insert({turned(y, by), turned(x, by)});
      }
    }
    if (*images.begin() == pairs[i]) starts.push_back({i, static_cast<int>(images.size())});
  }

  constexpr std::size_t lanes = 16;
  using Ways = std::array<std::uint64_t, lanes>;
  std::uint64_t total = 0;
  for (std::size_t first = 0; first < starts.size(); first += lanes) {
    const std::size_t used = std::min(lanes, starts.size() - first);
    std::vector<Ways> ways(pairs.size());
    std::vector<Ways> longer = ways;
    for (std::size_t lane = 0; lane < used; ++lane) ways[starts[first + lane][0]][lane] = 1;
    for (int row = 0; row < n; ++row) {
      for (std::size_t i = 0; i < pairs.size(); ++i) {
        Ways sum{};
        for (const int j : next[i]) {
          for (std::size_t lane = 0; lane < lanes; ++lane) sum[lane] += ways[j][lane];
        }
        longer[i] = sum;
      }
      ways.swap(longer);
    }
    for (std::size_t lane = 0; lane < used; ++lane) {
      total += ways[starts[first + lane][0]][lane] * starts[first + lane][1];
    }
  }
  std::cout << total << '\n';
}
