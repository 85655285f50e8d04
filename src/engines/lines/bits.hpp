#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace enprise::lines {

/// A set small enough for registers.
template <int Words>
struct Bits {
  static constexpr int capacity = 64 * Words;

  std::array<std::uint64_t, Words> words;

  static Bits single(int index) {
    Bits bits{};
    bits.insert(index);
    return bits;
  }

  bool has(int index) const { return (words[index / 64] >> (index % 64) & 1) != 0; }
  void insert(int index) { words[Words == 1 ? 0 : index / 64] |= std::uint64_t{1} << (index % 64); }
  bool operator==(const Bits&) const = default;

  bool any() const {
    std::uint64_t all = 0;
    for (const std::uint64_t word : words) all |= word;
    return all != 0;
  }
  int count() const {
    int sum = 0;
    for (const std::uint64_t word : words) sum += std::popcount(word);
    return sum;
  }
  /// The least member of a set that has one.
  int first() const {
    int w = 0;
    while (w + 1 < Words && words[w] == 0) ++w;
    return 64 * w + std::countr_zero(words[w]);
  }
  template <class Visit>
  void for_each(Visit&& visit) const {
    for (int w = 0; w < Words; ++w) {
      for (std::uint64_t rest = words[w]; rest != 0; rest &= rest - 1) {
        visit(64 * w + std::countr_zero(rest));
      }
    }
  }

  Bits& operator|=(const Bits& other) {
    for (int w = 0; w < Words; ++w) words[w] |= other.words[w];
    return *this;
  }
  Bits& operator&=(const Bits& other) {
    for (int w = 0; w < Words; ++w) words[w] &= other.words[w];
    return *this;
  }
  Bits& operator-=(const Bits& other) {
    for (int w = 0; w < Words; ++w) words[w] &= ~other.words[w];
    return *this;
  }
  friend Bits operator|(Bits a, const Bits& b) { return a |= b; }
  friend Bits operator&(Bits a, const Bits& b) { return a &= b; }
  friend Bits operator-(Bits a, const Bits& b) { return a -= b; }
};

}  // namespace enprise::lines
