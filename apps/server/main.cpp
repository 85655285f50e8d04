// `enprise serve` checks its flags and hands over to this program, which is separate because its
// HTTP library loads OpenSSL and would slow every start of the command.
#include <fmt/core.h>
#include <spawn.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <string>
#include <vector>

#include "enprise/error.hpp"
#include "http.hpp"

namespace {

void open_in_browser(std::string address) {
  std::string opener = "xdg-open";
  const std::array<char*, 3> words{opener.data(), address.data(), nullptr};
  static_cast<void>(std::signal(SIGCHLD, SIG_IGN));
  pid_t child = 0;
  // If it fails, the user still has the address.
  posix_spawnp(&child, words[0], nullptr, nullptr, words.data(), environ);
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv, argv + argc);
  if (words.size() != 6) {
    fmt::print(stderr, "This program is started by 'enprise serve'.\n");
    return 2;
  }
  try {
    const auto port = words[1].empty() ? std::nullopt : std::optional(std::stoi(words[1]));
    enprise::server::Api api({std::stod(words[2]), std::stoull(words[3]), std::stoi(words[4])});
    enprise::server::serve(api, port, [&](int bound) {
      const std::string address = fmt::format("http://127.0.0.1:{}/", bound);
      fmt::print("{}\n", address);
      static_cast<void>(std::fflush(stdout));
      fmt::print(stderr, "Open that address in a browser. Ctrl-C stops the server.\n");
      if (words[5] == "open") open_in_browser(address);
    });
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "enprise: {}\n", error.what());
    return dynamic_cast<const enprise::InputError*>(&error) != nullptr ? 2 : 70;
  }
}
