#pragma once

#include <functional>
#include <iosfwd>
#include <string>
#include <string_view>

namespace enprise::contest {

/// Reads an input byte by byte, as a contest's validator does. The first byte out of place is an
/// InputError with its line and column, so even an endless stream is refused at once.
class StrictReader {
 public:
  StrictReader(std::istream& input, std::string source);

  /// `expected` describes the `allowed` characters.
  char one_of(std::string_view allowed, std::string_view expected);
  /// Digits only, with no leading zero.
  int number(std::string_view name, int min, int max);
  /// `size` lines of `size` of the `allowed` characters, each of which goes to `visit`.
  void grid(int size, std::string_view allowed, const std::function<void(char)>& visit = {});
  /// `after` names what should have been the last thing there.
  void end_of_line(std::string_view after);
  void end_of_input(std::string_view after);

  /// Blames the character or number read last.
  [[noreturn]] void fail(std::string_view cause) const;

 private:
  int take();
  [[noreturn]] void unexpected(int byte, std::string_view expected) const;

  std::istream& input_;
  std::string source_;
  int line_ = 1;
  int column_ = 0;
  bool line_ended_ = false;
};

}  // namespace enprise::contest
