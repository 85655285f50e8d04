// pawn_board SIDE: a random pawn board with 30% enemies, each of which a pawn can attack.
#include <iostream>
#include <random>
#include <string>
#include <vector>

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const int side = std::stoi(argv[1]);
  std::mt19937_64 random(1);
  std::vector<std::string> rows(side, std::string(side, '-'));
  rows[side - 1][0] = 'K';
  for (int r = side - 2; r >= 0; --r) {
    const auto is_free = [&](int c) { return c >= 0 && c < side && rows[r + 1][c] == '-'; };
    for (int c = 0; c < side; ++c) {
      // 9% of squares have no free square below them, so the others need 33%.
      if ((is_free(c - 1) || is_free(c + 1)) && random() % 100 < 33) rows[r][c] = '*';
    }
  }
  std::cout << side << '\n';
  for (const std::string& row : rows) std::cout << row << '\n';
}
