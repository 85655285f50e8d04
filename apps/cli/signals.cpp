#include "signals.hpp"

#include <csignal>

#include "command.hpp"

namespace enprise::cli {
namespace {

// NOLINTBEGIN(*-avoid-non-const-global-variables): a signal handler can reach nothing else
std::atomic<bool> stop_requested{false};
std::atomic<int> stop_signal{0};
// NOLINTEND(*-avoid-non-const-global-variables)

/// Without SA_RESTART, so that a blocked read or write returns.
void handle(int signal, void (*handler)(int)) {
  struct sigaction action {};
  action.sa_handler = handler;
  sigaction(signal, &action, nullptr);
}

void request_stop(int signal) {
  stop_signal = signal;
  stop_requested = true;
}

}  // namespace

const std::atomic<bool>* stop_flag() {
  handle(SIGINT, request_stop);
  handle(SIGTERM, request_stop);
  return &stop_requested;
}

int stopped_exit_code() {
  return stop_requested ? exit_code::signalled + stop_signal : exit_code::stopped;
}

void throw_if_interrupted() {
  if (stop_requested) throw Interrupted(stop_signal);
}

void survive_failed_writes() {
  // Unlike SIG_IGN, a handler is not inherited by the programs that we start.
  handle(SIGPIPE, [](int) {});
  handle(SIGXFSZ, [](int) {});
}

}  // namespace enprise::cli
