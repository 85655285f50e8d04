// plain_pawns FILE: Pawn's Revenge as a contestant would write it.
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  std::ifstream input(argv[1]);
  int n = 0;
  input >> n;
  std::vector<std::string> grid(n);
  for (std::string& row : grid) input >> row;
  const auto holds = [&](int r, int c, char what) {
    return r >= 0 && r < n && c >= 0 && c < n && grid[r][c] == what;
  };
  const auto attack = [&](int r, int c) {
    if (holds(r, c, '*')) grid[r][c] = 'x';
  };
  for (int r = 0; r < n; ++r) {
    const auto king = grid[r].find('K');
    for (int i = 0; i < 9 && king != std::string::npos; ++i) {
      attack(r + i / 3 - 1, static_cast<int>(king) + i % 3 - 1);
    }
  }
  int pawns = 0;
  for (int r = 0; r < n; ++r) {
    for (int c = 0; c < n; ++c) {
      if (grid[r][c] != '*') continue;
      if (holds(r + 1, c + 1, '-')) {
        attack(r, c + 2);
      } else if (!holds(r + 1, c - 1, '-')) {
        std::cout << "-1\n";
        return 0;
      }
      ++pawns;
    }
  }
  std::cout << pawns << '\n';
}
