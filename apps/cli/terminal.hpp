#pragma once

#include "enprise/write.hpp"
#include "files.hpp"

namespace enprise::cli {

/// Colour and glyphs where `output` is a terminal that shows them and NO_COLOR does not object.
TextStyle style_for(const Output& output);

/// Prints a line of `--verbose`, in place of any progress line.
void log_line(const std::string& line);

/// A line on standard error, if that is a terminal, that follows a solve once it has run a second.
class ProgressLine {
 public:
  ProgressLine();
  ~ProgressLine();
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;

  void show(const Progress& progress);

 private:
  bool enabled_;
  double next_at_ = 1;
  bool shown_ = false;
};

}  // namespace enprise::cli
