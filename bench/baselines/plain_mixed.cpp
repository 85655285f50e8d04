// The plain bitboard count of a mixed army: no symmetry, one thread, at most 64 squares.
// Usage: plain_mixed ROWS COLUMNS PIECES, with the strongest first and equal letters together.
#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <string>

namespace {

using Bits = std::uint64_t;

std::string pieces;
std::array<std::array<Bits, 64>, 64> attacks;  // [depth][square], the square itself included

Bits count(std::size_t depth, Bits safe, Bits taken, Bits allowed) {
  Bits total = 0;
  const bool last = depth + 1 == pieces.size();
  for (Bits rest = safe & allowed; rest != 0; rest &= rest - 1) {
    const Bits hit = attacks[depth][std::countr_zero(rest)];
    const Bits bit = rest & -rest;
    if ((hit & taken) != 0) continue;
    total += last ? 1
                  : count(depth + 1, safe & ~hit, taken | bit,
                          pieces[depth + 1] == pieces[depth] ? -bit : ~Bits{0});
  }
  return total;
}

bool hits(char piece, int down, int across) {
  if (piece == 'K') return down < 2 && across < 2;
  if (piece == 'N') return down * across == 2;
  return (piece != 'B' && down * across == 0) || (piece != 'R' && down == across);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  const int columns = std::stoi(argv[2]);
  const int squares = std::stoi(argv[1]) * columns;
  pieces = argv[3];
  if (squares < 1 || squares > 64 || pieces.empty() || pieces.size() > 64) return 2;
  for (std::size_t depth = 0; depth < pieces.size(); ++depth) {
    for (int a = 0; a < squares; ++a) {
      for (int b = 0; b < squares; ++b) {
        const int down = std::abs(a / columns - b / columns);
        const int across = std::abs(a % columns - b % columns);
        if (a == b || hits(pieces[depth], down, across)) attacks[depth][a] |= Bits{1} << b;
      }
    }
  }
  std::cout << count(0, ~Bits{0} >> (64 - squares), 0, ~Bits{0}) << '\n';
}
