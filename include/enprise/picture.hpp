#pragma once

#include <iosfwd>
#include <memory>
#include <string>

#include "enprise/problem.hpp"

namespace enprise {

struct PictureStyle {
  bool attack_lines = false;
  bool heat_map = false;  ///< what one more piece would cover on each square of the given board
  bool coordinates = true;
};

/// An SVG picture of a problem: its board alone, with one placement, or a sheet of several.
/// docs/pictures.md has the marks and the limits, past which methods throw InputError.
class Picture {
 public:
  /// Refers to `problem`.
  explicit Picture(const Problem& problem, PictureStyle style = {});
  ~Picture();

  /// Adds a board with these new pieces, which need not be valid.
  void add(const Placement& placement);
  /// How many were added.
  int size() const;
  /// `title` is the picture's text alternative.
  void write(std::ostream& out, const std::string& title = {}) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace enprise
