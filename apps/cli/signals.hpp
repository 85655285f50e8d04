#pragma once

#include <atomic>
#include <exception>

namespace enprise::cli {

/// Ends the command quietly, with the exit code that a shell gives for the signal.
struct Interrupted : std::exception {
  explicit Interrupted(int signal) : signal(signal) {}
  int signal;
};

/// For `Options::cancel`. From the first call on, Ctrl-C and SIGTERM set it rather than kill.
const std::atomic<bool>* stop_flag();
/// The exit code of a run that stopped: 130 after Ctrl-C, 143 after SIGTERM, else 3.
int stopped_exit_code();
void throw_if_interrupted();

/// Makes a closed pipe or a file-size limit fail the write instead of killing the process.
void survive_failed_writes();

}  // namespace enprise::cli
