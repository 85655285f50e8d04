#pragma once

#include <sys/types.h>

#include <string>
#include <string_view>
#include <vector>

namespace enprise::cli {

/// How one run of a program went.
struct Launch {
  enum class Ending { exited, signalled, timed_out, flooded, not_started };

  /// A program that prints more than this is stopped.
  static constexpr std::size_t most_output = 1 << 20;

  Ending ending = Ending::exited;
  int code = 0;  ///< the exit code, the signal, or the errno that kept it from starting
  double seconds = 0;
  std::string output;
  std::string errors;  ///< the end of its standard error
};

/// Runs a command on one input after another, with no shell in between. A keeper process does the
/// running, so that whatever the command starts is ended even if this process is killed.
/// Make every launcher before starting any thread.
class Launcher {
 public:
  Launcher(const std::vector<std::string>& command, double timeout);
  Launcher(const Launcher&) = delete;
  Launcher& operator=(const Launcher&) = delete;
  ~Launcher();

  /// Throws InputError if the command cannot be started, and Interrupted after Ctrl-C.
  Launch run(std::string_view input);

 private:
  std::string program_;
  int socket_ = -1;
  pid_t keeper_ = -1;
};

}  // namespace enprise::cli
