// Run by the build: writes the manual page and the shell completions from the table of commands.
#include "files.hpp"
#include "manual.hpp"

namespace {

using enprise::manual::Entry;

void flatten(const enprise::cli::Command& command, const std::string& path,
             std::vector<Entry>& entries) {
  entries.push_back({path, &command});
  for (const auto& below : command.subcommands) flatten(below, path + " " + below.name, entries);
}

}  // namespace

int main() {
  using namespace enprise;
  try {
    const cli::Command root = cli::root_command();
    std::vector<Entry> entries;
    flatten(root, root.name, entries);
    cli::write_file("enprise.1", manual::man_page(entries));
    cli::write_file("enprise.bash", manual::bash_completion(entries));
    cli::write_file("_enprise", manual::zsh_completion(entries));
    cli::write_file("enprise.fish", manual::fish_completion(entries));
    return 0;
  } catch (const std::exception& error) {
    cli::complain(error.what());
    return 1;
  }
}
