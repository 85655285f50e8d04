#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "command.hpp"
#include "enprise/error.hpp"

namespace enprise::cli {
namespace {

/// Beside the command in a build tree, and in its own folder once installed.
std::string server_path() {
  const std::filesystem::path folder =
      std::filesystem::read_symlink("/proc/self/exe").parent_path();
  for (const char* place : {".", ENPRISE_SERVER_FOLDER}) {
    const std::filesystem::path path = folder / place / "enprise-server";
    if (access(path.c_str(), X_OK) == 0) return path;
  }
  throw InputError(fmt::format("serve needs the program enprise-server, which is not in {} or {}",
                               folder.string(),
                               (folder / ENPRISE_SERVER_FOLDER).lexically_normal().string()));
}

bool has_a_desktop() {
  return isatty(STDOUT_FILENO) != 0 &&
         (std::getenv("DISPLAY") != nullptr || std::getenv("WAYLAND_DISPLAY") != nullptr);
}

int run_server(const Arguments& arguments) {
  const auto port = arguments.integer("--port", 0, 65535);
  std::vector<std::string> words{
      server_path(),
      port ? std::to_string(*port) : "",
      std::to_string(arguments.seconds("--time-limit").value_or(600)),
      std::to_string(arguments.bytes("--memory-limit").value_or(std::uint64_t{2} << 30)),
      std::to_string(arguments.integer("--threads", 1, 1024).value_or(0)),
      has_a_desktop() && !arguments.has("--no-browser") ? "open" : ""};
  std::vector<char*> pointers(words.size() + 1, nullptr);
  for (std::size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();
  execv(pointers[0], pointers.data());
  throw InputError(fmt::format("{} cannot be started: {}", words[0], std::strerror(errno)));
}

}  // namespace

Command serve_command() {
  return {
      .name = "serve",
      .help = "open a board in the browser",
      .description =
          "Serves a page on which to paint a board, solve it and try placements by hand. It "
          "listens on 127.0.0.1 alone, needs no network, and prints its address.",
      .flags = {{"--port", "N", "the port, or 0 for any; the default is 8064 if that is free"},
                {"--no-browser", "", "do not open the page"},
                {"--time-limit", "SECONDS", "for each solve; the default is 600"},
                {"--memory-limit", "SIZE", "for each solve; the default is 2G"},
                {"--threads", "N", "for each solve; the default is all cores"}},
      .examples = {{"enprise serve --port 8000", "the page at http://127.0.0.1:8000/"}},
      .run = run_server,
  };
}

}  // namespace enprise::cli
