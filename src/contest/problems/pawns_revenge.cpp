// Pawn's Revenge: the fewest pawns that, with the king, attack every enemy.
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <utility>

#include "contest/description.hpp"
#include "contest/reading.hpp"

namespace enprise::contest {
namespace pawns {
namespace {

constexpr int min_size = 8;
constexpr int max_size = 1000;

Instance read(std::istream& input, const std::string& source) {
  Notes notes;
  Board board = read_contest_board(input, source, "K", notes);
  note_size(board, min_size, max_size, notes);
  const std::int64_t kings = board.squares(Cell::piece).size();
  if (kings != 1) notes.push_back(fmt::format("the statement promises one king, not {}", kings));
  return {{Question::cover, std::move(board), {{Piece::named("P")}}}, false, std::move(notes)};
}

void validate(StrictReader& reader) {
  const int size = reader.number("the size N", min_size, max_size);
  reader.end_of_line("N");
  bool has_king = false;
  reader.grid(size, "-*K", [&](char cell) {
    if (cell == 'K' && std::exchange(has_king, true)) reader.fail("there is a second king");
  });
  if (!has_king) reader.fail("the board ends without a king");
  reader.end_of_input("the last row");
}

std::string write(const Grid& grid) {
  return fmt::format("{}\n{}", grid.size(), grid.text('-', '*'));
}

/// The greedy method, step by step.
class Working {
 public:
  explicit Working(const Board& board)
      : board_(board), guarded_(board.rows(), board.columns()), pawns_(guarded_) {
    const Piece king = Piece::named("K");
    board.squares(Cell::piece).for_each([&](Square from) {
      for (const Square to : leaps_from(from, king, board.rows(), board.columns())) {
        guarded_.insert(to);
      }
    });
    board.squares(Cell::enemy).for_each([&](Square at) {
      if (!stranded_) deal_with(at);
    });
  }

  Value write(Page& page) const {
    page.diagram(
        board_, stranded_.value_or(witnesses_.empty() ? Square{} : witnesses_.front()),
        [&](Square at) { return symbol(at); },
        stranded_ ? "K king, * enemy, ! the enemy that nothing reaches"
                  : "K king, * enemy, P new pawn");
    if (steps_taken_ > 0) {
      page.paragraph(
          "Take the enemies in reading order. One that is not yet attacked gets a pawn below and "
          "to its right, which also attacks the square two columns on; failing that, below and to "
          "its left.");
      page.table(steps_);
    }
    if (steps_taken_ > Page::most_entries) {
      page.paragraph(fmt::format("The table leaves out {} of {} steps.",
                                 steps_taken_ - Page::most_entries, steps_taken_));
    }
    page.paragraph(proof());
    return stranded_ ? -1 : total_;
  }

 private:
  bool is_free(Square at) const { return board_.contains(at) && board_.at(at) == Cell::empty; }
  std::string name(Square at) const { return name_of(at, board_.rows()); }
  std::string candidate(Square at) const {
    if (!board_.contains(at)) return "off the board";
    if (is_free(at)) return name(at);
    return name(at) + (board_.at(at) == Cell::enemy ? " (enemy)" : " (king)");
  }
  char symbol(Square at) const {
    if (stranded_) return at == stranded_ ? '!' : symbol_at(board_, at);
    return pawns_.contains(at) ? 'P' : symbol_at(board_, at);
  }

  void deal_with(Square at) {
    const Square left{at.row + 1, at.column - 1};
    const Square right{at.row + 1, at.column + 1};
    std::string choice;
    const bool shown = ++steps_taken_ <= Page::most_entries;
    if (guarded_.contains(at)) {
      if (shown) choice = "the king attacks it";
    } else if (is_free(left) && pawns_.contains(left)) {
      if (shown) choice = name(left) + " already attacks it";
    } else if (is_free(right) || is_free(left)) {
      const Square pawn = is_free(right) ? right : left;
      pawns_.insert(pawn);
      if (++total_ <= Page::most_entries) witnesses_.push_back(at);
      if (shown) choice = "new pawn on " + name(pawn);
    } else {
      stranded_ = at;
      choice = "none";
      if (!shown) steps_.pop_back();
    }
    if (choice.empty()) return;
    steps_.push_back({name(at), candidate(left), candidate(right), choice, std::to_string(total_)});
  }

  std::string proof() const {
    if (stranded_) {
      return fmt::format(
          "Nothing reaches the enemy on {}: the king is not next to it, and {}. So the answer is "
          "-1.",
          name(*stranded_),
          stranded_->row + 1 == board_.rows() ? "it is on the bottom row, below which no pawn fits"
                                              : "no square diagonally below it is empty");
    }
    if (steps_taken_ == 0) return "There is no enemy, so no pawn is needed.";
    if (total_ == 0) return "The king attacks every enemy, so no pawn is needed.";
    const std::string witnesses = listed(witnesses_, total_, board_.rows());
    if (total_ == 1) {
      return fmt::format("The king does not attack the enemy on {}, so a pawn is needed.",
                         witnesses);
    }
    return fmt::format(
        "No fewer will do. The king attacks none of the enemies on {}, and no empty square "
        "attacks two of them, so these {} enemies need a pawn each.",
        witnesses, total_);
  }

  const Board& board_;
  SquareSet guarded_;
  SquareSet pawns_;
  std::vector<Square> witnesses_;  // the first enemies that called for a new pawn
  std::optional<Square> stranded_;
  Value total_ = 0;
  std::size_t steps_taken_ = 0;
  Page::Table steps_{{"enemy", "below left", "below right", "choice", "pawns"}};
};

Value explain(const Problem& problem, Page& page) { return Working(problem.board).write(page); }

/// Enemies from the bottom up, each with this chance wherever a pawn could still attack it.
Grid feasible(Random& random, int size, int percent) {
  Grid grid(size);
  grid[grid.any_square(random)] = 'K';
  const auto is_free = [&](Square at) { return grid.contains(at) && grid[at] == empty; };
  for (int row = size - 2; row >= 0; --row) {
    for (int column = 0; column < size; ++column) {
      const bool reachable = is_free({row + 1, column - 1}) || is_free({row + 1, column + 1});
      if (reachable && is_free({row, column}) && random.percent(percent)) {
        grid[{row, column}] = enemy;
      }
    }
  }
  return grid;
}

/// Adds the king where it attacks no enemy and takes no pawn's square.
Grid with_idle_king(Grid grid, Random& random) {
  const std::vector<Square> enemies = grid.find(enemy);
  std::vector<Square> squares = grid.find(empty);
  std::erase_if(squares, [&](Square at) {
    return std::any_of(enemies.begin(), enemies.end(), [&](Square other) {
      return std::abs(at.row - other.row) <= 1 && std::abs(at.column - other.column) <= 1;
    });
  });
  grid[random.pick(squares)] = 'K';
  return grid;
}

/// A motif at a random place, against the edges named by `Grid::draw`.
Generator motif(std::string_view name, std::string_view purpose,
                const std::vector<std::string_view>& rows, std::string_view edges = "") {
  return {name, purpose, [=](Random& random, int size) {
            Grid grid(size);
            grid.draw(rows, edges, random);
            return grid.find('K').empty() ? with_idle_king(grid, random) : grid;
          }};
}

std::vector<Generator> generators() {
  return {
      {"random", "any density; about one board in six has the answer -1",
       [](Random& random, int size) {
         Grid grid = feasible(random, size, random.between(3, 70));
         for (int extra = random.percent(35) ? 3 : 0; extra > 0; --extra) {
           char& cell = grid[grid.any_square(random)];
           if (cell == empty) cell = enemy;
         }
         return grid;
       }},
      motif("no-enemy", "the king alone", {"K"}),
      motif("bottom-row", "an enemy on the bottom row, out of the king's reach", {"*"}, "b"),
      motif("guarded-bottom-row", "the king attacks an enemy on the bottom row", {"K*"}, "b"),
      motif("first-column", "an enemy in the first column", {"*", "."}, "l"),
      motif("last-column", "an enemy in the last column", {"*", "."}, "r"),
      motif("shared-pawn", "two enemies that one pawn attacks", {"*.*", "..."}),
      motif("guarded-blocker", "an enemy that the king attacks stands on a pawn's only square",
            {"*..", ".*.", "..K"}, "l"),
      motif("split-pair", "the square that two enemies would share is taken",
            {".*.*.", "..*..", "....."}),
      motif("both-taken", "both squares below an enemy are taken", {".*.", "*.*", "..."}),
      motif("chain", "four enemies that need two pawns, and three if paired wrongly",
            {"*.*.*.*", "......."}),
      {"dense", "crowded, but every enemy can be attacked",
       [](Random& random, int size) { return feasible(random, size, 85); }},
      {"uniform", "each square an enemy with equal chance: nearly always -1",
       [](Random& random, int size) {
         Grid grid = feasible(random, size, 0);
         grid.scatter_enemies(random, 30);
         return grid;
       }},
      {"largest", "1000 x 1000, crowded, and every enemy can be attacked",
       [](Random& random, int size) { return feasible(random, size, 60); }, true},
      {"largest-impossible", "1000 x 1000, and -1 because of the last enemy alone",
       [](Random& random, int size) {
         Grid grid = feasible(random, size, 30);
         grid[{size - 1, grid.find('K').front().column < size / 2 ? size - 1 : 0}] = enemy;
         return grid;
       },
       true},
  };
}

constexpr std::string_view statement =
    R"(Your king stands alone among enemy pieces on an $N \times N$ board. You may add pawns on any
empty squares, the top and bottom rows included. A pawn attacks the two squares diagonally above
it, and the king attacks the eight squares around it. Nothing moves and nothing is captured.
How few pawns are enough for every enemy to be attacked?

\section*{Input}
The first line holds $N$ ($8 \le N \le 1000$). Each of the next $N$ lines holds one row of $N$
characters, top row first: \texttt{-} is an empty square, \texttt{*} an enemy and \texttt{K} the
king. There is exactly one king.

\section*{Output}
Print the least number of pawns, or $-1$ if no number is enough.
)";

constexpr std::string_view validator = R"py(def valid(text: str) -> bool:
    match = re.fullmatch(r"([1-9][0-9]{0,3})\n((?:[-*K]+\n)+)", text)
    if not match:
        return False
    n, rows = int(match[1]), match[2].split()
    square = len(rows) == n and all(len(row) == n for row in rows)
    return 8 <= n <= 1000 and square and text.count("K") == 1
)py";

constexpr std::string_view cpp_solution =
    R"code(// Left to right, a pawn below and to the right serves the most enemies to come.
#include <cstdio>

char board[1003][1003];  // squares are numbered from 1, inside a blank border

bool next_to_king(int row, int column) {
  for (int r = row - 1; r <= row + 1; ++r)
    for (int c = column - 1; c <= column + 1; ++c)
      if (board[r][c] == 'K') return true;
  return false;
}

bool is_free(int row, int column) { return board[row][column] == '-'; }

int main() {
  int n, pawns = 0;
  if (std::scanf("%d", &n) != 1) return 1;
  for (int r = 1; r <= n; ++r)
    if (std::scanf("%1000s", board[r] + 1) != 1) return 1;
  for (int row = 1; row <= n; ++row) {
    for (int column = 1; column <= n; ++column) {
      if (board[row][column] != '*' || next_to_king(row, column)) continue;
      if (board[row + 1][column - 1] == 'P') continue;
      if (is_free(row + 1, column + 1)) {
        board[row + 1][column + 1] = 'P';
      } else if (!is_free(row + 1, column - 1)) {
        std::puts("-1");
        return 0;
      }
      ++pawns;
    }
  }
  std::printf("%d\n", pawns);
}
)code";

constexpr std::string_view python_solution =
    R"py(# Left to right, a pawn below and to the right serves the most enemies still to come.
import sys


def solve(rows: "list[str]") -> int:
    rows = ["#" + row + "#" for row in rows] + ["#" * (len(rows) + 2)]
    king_row = next(r for r, row in enumerate(rows) if "K" in row)
    king_column = rows[king_row].index("K")
    pawns = 0
    for r, (row, below) in enumerate(zip(rows, rows[1:])):
        near_king = abs(r - king_row) <= 1
        pawn_columns = set()
        for c, cell in enumerate(row):
            if cell != "*" or c - 1 in pawn_columns or (near_king and abs(c - king_column) <= 1):
                continue
            if below[c + 1] == "-":
                pawn_columns.add(c + 1)
            elif below[c - 1] != "-":
                return -1
            pawns += 1
    return pawns


print(solve(sys.stdin.read().split()[1:]))
)py";

}  // namespace
}  // namespace pawns

Description pawns_revenge() {
  return {
      .about = {.name = "pawns-revenge",
                .alias = "102367C",
                .title = "Pawn's Revenge",
                .origin = "Codeforces gym 102367, problem C",
                .summary = "Put the fewest pawns on empty squares so that a pawn or the king "
                           "attacks every enemy.",
                .time_limit = 1,
                .samples = {"8\n-*-*----\n--------\n--------\n--------\n-----*K-\n--------\n"
                            "--*-----\n--------\n"}},
      .url = "https://codeforces.com/gym/102367/problem/C",
      .uuid = "06a6738d-1fd0-45a6-b8c4-905380823197",
      .memory_limit = 256,
      .min_size = pawns::min_size,
      .max_size = pawns::max_size,
      .when_impossible = -1,
      .read = pawns::read,
      .validate = pawns::validate,
      .write = pawns::write,
      .explain = pawns::explain,
      .generators = pawns::generators(),
      .statement = pawns::statement,
      .validator = pawns::validator,
      .cpp_solution = pawns::cpp_solution,
      .python_solution = pawns::python_solution,
      .mistakes = {{"no-sharing", "it forgets that a pawn also attacks the enemy two columns on",
                    "      if (board[row + 1][column - 1] == 'P') continue;\n", ""},
                   {"guarded-is-free", "it puts pawns on enemies that the king attacks",
                    "return board[row][column] == '-';",
                    "return board[row][column] == '-' ||\n"
                    "    (board[row][column] == '*' && next_to_king(row, column));"},
                   {"skips-bottom-row", "it never looks at the bottom row", "row <= n", "row < n"}},
  };
}

}  // namespace enprise::contest
