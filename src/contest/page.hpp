#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "enprise/contest.hpp"

namespace enprise::contest {

/// An explanation as it is written, in plain text or Markdown. Only diagrams may hold characters
/// that Markdown treats specially.
class Page {
 public:
  using Table = std::vector<std::vector<std::string>>;

  /// Lists and tables are cut to this many entries.
  static constexpr std::size_t most_entries = 40;

  explicit Page(Markup markup) : markup_(markup) {}

  void heading(std::string_view text);
  void paragraph(std::string_view text);
  /// The first row heads the columns.
  void table(const Table& rows);
  /// Draws `symbol` of each square, with coordinates and a key; of a large board, only the part
  /// around `focus`.
  void diagram(const Board& board, Square focus, const std::function<char(Square)>& symbol,
               std::string_view key);

  const std::string& text() const { return text_; }

 private:
  void add_block(const std::string& lines);

  Markup markup_;
  std::string text_;
};

/// "a1, b2 and c3", where `first` holds at least the first `Page::most_entries` of `total` squares.
std::string listed(const std::vector<Square>& first, std::int64_t total, int rows);
inline std::string listed(const std::vector<Square>& squares, int rows) {
  return listed(squares, std::ssize(squares), rows);
}

}  // namespace enprise::contest
