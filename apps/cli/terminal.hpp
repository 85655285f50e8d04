#pragma once

#include <chrono>
#include <string>

#include "enprise/write.hpp"
#include "files.hpp"

namespace enprise::cli {

/// Colour and glyphs where `output` is a terminal that shows them and NO_COLOR does not object.
TextStyle style_for(const Output& output);

/// Prints a line of `--verbose`, in place of any progress line.
void log_line(const std::string& line);

/// A line on standard error, if that is a terminal, that each message overwrites.
class StatusLine {
 public:
  StatusLine();
  ~StatusLine();
  StatusLine(const StatusLine&) = delete;
  StatusLine& operator=(const StatusLine&) = delete;

  /// Drops a message that comes too soon after the last.
  void show(const std::string& text);
  /// Follows a solve once it has run a second.
  void show(const Progress& progress);

 private:
  bool enabled_;
  std::chrono::steady_clock::time_point due_;
  bool shown_ = false;
};

}  // namespace enprise::cli
