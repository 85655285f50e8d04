// Codeforces 38B: the squares for a second knight beside a rook and a knight.
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <utility>

#include "contest/description.hpp"
#include "contest/reading.hpp"

namespace enprise::contest {
namespace safe_squares {
namespace {

constexpr int side = 8;

std::string name(Square square) { return name_of(square, side); }
bool in_line(Square a, Square b) { return a.row == b.row || a.column == b.column; }
bool leap_apart(Square a, Square b) {
  return std::abs((a.row - b.row) * (a.column - b.column)) == 2;
}

/// The promise of the statement that these squares break, if any.
std::string fault(Square rook, Square knight) {
  if (rook == knight) return "the rook and the knight are both on " + name(rook);
  if (in_line(rook, knight)) {
    return fmt::format("the rook on {} attacks the knight on {}", name(rook), name(knight));
  }
  if (!leap_apart(rook, knight)) return "";
  return fmt::format("the knight on {} attacks the rook on {}", name(knight), name(rook));
}

Instance read(std::istream& input, const std::string& source) {
  Notes notes;
  Board board(side, side);
  const std::vector<Square> squares = read_squares(input, source, {"rook", "knight"}, board, notes);
  board.put(Piece::named("R"), Colour::white, squares[0]);
  board.put(Piece::named("N"), Colour::white, squares[1]);
  if (const std::string broken = fault(squares[0], squares[1]); !broken.empty()) {
    notes.push_back(broken + ", which the statement rules out");
  }
  return {{Question::place, std::move(board), {{Piece::named("N"), 1}}}, true, std::move(notes)};
}

void validate(StrictReader& reader) {
  const auto square = [&](std::string_view piece) {
    const int column = reader.one_of("abcdefgh", fmt::format("the {}'s file, a to h", piece)) - 'a';
    return Square{'8' - reader.one_of("12345678", fmt::format("the {}'s rank, 1 to 8", piece)),
                  column};
  };
  const Square rook = square("rook");
  reader.end_of_line("the rook's square");
  if (const std::string broken = fault(rook, square("knight")); !broken.empty()) {
    reader.fail(broken);
  }
  reader.end_of_line("the knight's square");
  reader.end_of_input("the knight's square");
}

std::string write(const Grid& grid) {
  return fmt::format("{}\n{}\n", name(grid.find('R').at(0)), name(grid.find('N').at(0)));
}

Value explain(const Problem& problem, Page& page) {
  const Grid grid(problem.board);
  const Square rook = grid.find('R').at(0);
  const Square knight = grid.find('N').at(0);
  // Only in an illegal input can the knight stand on the rook's line and shield what is behind it.
  const auto shielded = [&](Square at) {
    return in_line(rook, knight) && in_line(at, knight) &&
           (at.row - knight.row) * (knight.row - rook.row) +
                   (at.column - knight.column) * (knight.column - rook.column) >
               0;
  };
  struct Reason {
    char mark;
    std::string text;
    std::function<bool(Square)> holds;
  };
  const std::vector<Reason> reasons = {
      {0, "it is occupied", [&](Square at) { return grid[at] != empty; }},
      {'r', "the rook attacks it", [&](Square at) { return in_line(at, rook) && !shielded(at); }},
      {'n', "the knight attacks it", [&](Square at) { return leap_apart(at, knight); }},
      {'x', "it would attack the rook", [&](Square at) { return leap_apart(at, rook); }}};

  Grid marks = grid;
  std::vector<Square> left = Grid(side).find(empty);
  Page::Table table{{"a square is out if", "squares newly out", "left"}};
  for (const Reason& reason : reasons) {
    std::vector<Square> out;
    std::copy_if(left.begin(), left.end(), std::back_inserter(out), reason.holds);
    std::erase_if(left, reason.holds);
    for (const Square at : out) marks[at] = reason.mark != 0 ? reason.mark : marks[at];
    table.push_back(
        {reason.text, out.empty() ? "none" : listed(out, side), std::to_string(left.size())});
  }
  page.diagram(
      problem.board, rook, [&](Square at) { return marks[at]; },
      "R rook, N knight, . safe, r attacked by the rook, n attacked by the knight,\n"
      "  x a knight here would attack the rook");
  page.table(table);
  page.paragraph(fmt::format(
      "Two knights attack each other or neither does, and a knight on the rook's lines is already "
      "out, so there is no other way to make an attack. The {} squares left are all safe.",
      left.size()));
  return std::ssize(left);
}

using Condition = bool (*)(Square rook, Square knight);

std::vector<Grid> inputs_where(Condition holds) {
  std::vector<Grid> grids;
  const std::vector<Square> squares = Grid(side).find(empty);
  for (const Square rook : squares) {
    for (const Square knight : squares) {
      if (in_line(rook, knight) || leap_apart(rook, knight) || !holds(rook, knight)) continue;
      Grid& grid = grids.emplace_back(side);
      grid[rook] = 'R';
      grid[knight] = 'N';
    }
  }
  return grids;
}

bool always(Square /*rook*/, Square /*knight*/) { return true; }
bool in_corner(Square at) { return at.row % (side - 1) == 0 && at.column % (side - 1) == 0; }
bool in_centre(Square at) { return at.row >= 2 && at.row < 6 && at.column >= 2 && at.column < 6; }

std::vector<Generator> generators() {
  const auto among = [](std::string_view name, std::string_view purpose, Condition holds) {
    return Generator{name, purpose,
                     [=](Random& random, int) { return random.pick(inputs_where(holds)); }};
  };
  return {
      among("random", "any legal input", always),
      among("corners", "both pieces in corners",
            [](Square rook, Square knight) { return in_corner(rook) && in_corner(knight); }),
      among("rook-in-corner", "only two squares attack the rook",
            [](Square rook, Square) { return in_corner(rook); }),
      among("knight-in-corner", "the knight attacks only two squares",
            [](Square, Square knight) { return in_corner(knight); }),
      among("centre", "every move of both pieces stays on the board",
            [](Square rook, Square knight) { return in_centre(rook) && in_centre(knight); }),
      among("touching", "diagonal neighbours, whose forbidden squares overlap",
            [](Square rook, Square knight) {
              return std::abs((rook.row - knight.row) * (rook.column - knight.column)) == 1;
            }),
  };
}

constexpr std::string_view statement =
    R"(A rook and a knight stand on an ordinary $8 \times 8$ chessboard, and neither attacks the other.
On how many empty squares can you put a second knight so that none of the three pieces attacks
another?

\section*{Input}
The first line holds the rook's square and the second line the knight's. A square is a letter from
\texttt{a} to \texttt{h} followed by a digit from \texttt{1} to \texttt{8}. The squares differ, and
neither piece attacks the other.

\section*{Output}
Print the number of squares.
)";

constexpr std::string_view validator = R"py(def valid(text: str) -> bool:
    if not re.fullmatch(r"(?:[a-h][1-8]\n){2}", text):
        return False
    files, ranks = ord(text[0]) - ord(text[3]), ord(text[1]) - ord(text[4])
    return abs(files * ranks) not in (0, 2)
)py";

constexpr std::string_view cpp_solution =
    R"code(// File and rank distances multiply to 0 on a rook's lines, and to 2 for a knight's move.
#include <cstdio>
#include <cstdlib>

int main() {
  char rook[3], knight[3];
  if (std::scanf("%2s %2s", rook, knight) != 2) return 1;
  int safe = 0;
  for (char file = 'a'; file <= 'h'; ++file) {
    for (char rank = '1'; rank <= '8'; ++rank) {
      int to_rook = std::abs((file - rook[0]) * (rank - rook[1]));
      int to_knight = std::abs((file - knight[0]) * (rank - knight[1]));
      if (file == knight[0] && rank == knight[1]) continue;
      if (to_rook == 2) continue;
      if (to_rook != 0 && to_knight != 2) ++safe;
    }
  }
  std::printf("%d\n", safe);
}
)code";

constexpr std::string_view python_solution =
    R"py(# File and rank distances multiply to 0 on a rook's lines, and to 2 for a knight's move.
def span(a: str, b: str) -> int:
    return abs((ord(a[0]) - ord(b[0])) * (ord(a[1]) - ord(b[1])))


rook, knight = input().strip(), input().strip()
squares = [file + rank for file in "abcdefgh" for rank in "12345678"]
print(sum(s != knight and span(s, rook) not in (0, 2) and span(s, knight) != 2 for s in squares))
)py";

}  // namespace
}  // namespace safe_squares

Description rook_and_knights() {
  return {
      .about = {.name = "rook-and-knights",
                .alias = "38B",
                .title = "Rook and Knights",
                .origin = "Codeforces 38B, Chess",
                .summary = "Count the empty squares for a second knight on which none of the three "
                           "pieces attacks another.",
                .time_limit = 2,
                .samples = {"a1\nb2\n", "a8\nd4\n"}},
      .url = "https://codeforces.com/problemset/problem/38/B",
      .uuid = "dad8d119-748b-4626-9366-6bc7f86bb539",
      .memory_limit = 256,
      .min_size = safe_squares::side,
      .max_size = safe_squares::side,
      .read = safe_squares::read,
      .validate = safe_squares::validate,
      .write = safe_squares::write,
      .explain = safe_squares::explain,
      .generators = safe_squares::generators(),
      .every_input = [] { return safe_squares::inputs_where(safe_squares::always); },
      .statement = safe_squares::statement,
      .validator = safe_squares::validator,
      .cpp_solution = safe_squares::cpp_solution,
      .python_solution = safe_squares::python_solution,
      .mistakes = {{"attacks-rook", "it lets the new knight attack the rook",
                    "      if (to_rook == 2) continue;\n", ""},
                   {"counts-occupied", "it counts the square of the first knight",
                    "      if (file == knight[0] && rank == knight[1]) continue;\n", ""}},
  };
}

}  // namespace enprise::contest
