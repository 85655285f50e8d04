#include <fmt/core.h>

#include <algorithm>

#include "manual.hpp"

namespace enprise::manual {
namespace {

constexpr const char* boards_section = R"(.SH BOARDS
A grid has one character a square, top row first; a1 is the bottom left.
.TP
.B ". \-"
empty
.TP
.B "+ ="
a target on which a new piece may stand, and one on which none may
.TP
.B *
an enemy: a target that blocks lines and attacks nothing
.TP
.B "x #"
a hole, which lines pass over, and a wall, at which they end
.TP
.B "KQRBNP kqrbnp"
your own fixed pieces, and opposing ones, which are targets
)";

std::string roff(const std::string& text) {
  std::string result = "\\&";
  for (const char c : text) {
    result += c == '\\'   ? "\\e"
              : c == '-'  ? "\\-"
              : c == '\'' ? "\\(aq"
              : c == '\n' ? "\n\\&"
                          : std::string(1, c);
  }
  return result;
}

std::string item(const std::string& term, const std::string& help,
                 const std::vector<std::string>& choices = {}) {
  return fmt::format(".TP\n{}\n{}\n", term,
                     roff(choices.empty() ? help : help + " (" + joined(choices, ", ") + ")"));
}

std::string bold(const std::string& text) { return "\\fB" + roff(text) + "\\fR"; }
std::string italic(const std::string& text) { return "\\fI" + roff(text) + "\\fR"; }

std::string flag_item(const cli::Flag& flag) {
  return item((flag.short_name.empty() ? "" : bold(flag.short_name) + ", ") + bold(flag.name) +
                  (flag.value.empty() ? "" : " " + italic(flag.value)),
              flag.help, flag.choices);
}

/// A flag that several commands share is described under the first, and only named in the rest.
std::string flag_items(const cli::Command& command, std::vector<std::string>& described) {
  std::string text;
  std::vector<std::string> shared;
  for (const cli::Flag& flag : command.flags) {
    const std::string entry = flag_item(flag);
    if (std::find(described.begin(), described.end(), entry) != described.end()) {
      shared.push_back("\\%" + bold(flag.name));
    } else {
      text += described.emplace_back(entry);
    }
  }
  return shared.empty() ? text : text + ".PP\nAs described above: " + joined(shared, ", ") + ".\n";
}

std::string example_items(const cli::Command& command) {
  std::string text;
  for (const cli::Example& example : command.examples)
    text += item(bold(example.line), example.help);
  return text;
}

std::string exit_section() {
  namespace code = cli::exit_code;
  const auto line = [](int number, const char* meaning) {
    return item(bold(std::to_string(number)), meaning);
  };
  return ".SH EXIT STATUS\n" + line(code::answered, "answered") +
         line(code::negative, "no placement exists, or the thing checked is wrong") +
         line(code::bad_input, "bad usage or input") +
         line(code::stopped, "stopped by a limit before the proof (130 after Ctrl-C)") +
         line(code::internal, "an internal fault");
}

}  // namespace

std::string man_page(const std::vector<Entry>& entries) {
  const cli::Command& root = *entries[0].command;
  std::string page = fmt::format(
      ".TH ENPRISE 1 \"\" \"enprise {}\" \"User Commands\"\n.nh\n.ad l\n.SH NAME\nenprise \\- {}\n"
      ".SH SYNOPSIS\n",
      ENPRISE_VERSION, root.help);
  for (const auto& [path, command] : entries) {
    if (command->run) page += roff(cli::usage_of(*command, path)) + "\n.br\n";
  }
  page += ".SH DESCRIPTION\n" + roff(root.description) + "\n.SH COMMANDS\n";
  std::vector<std::string> described;
  for (const auto& [path, command] : entries) {
    if (command == &root) continue;
    page += fmt::format(".SS {}\n{}\n", path, roff(command->name + ": " + command->help + "."));
    if (!command->description.empty()) page += roff(command->description) + "\n";
    for (const cli::Positional& positional : command->positionals) {
      page += item(italic(positional.name), positional.help, positional.choices);
    }
    page += flag_items(*command, described);
    if (!command->examples.empty()) page += ".PP\nFor example:\n" + example_items(*command);
  }
  return page + boards_section + exit_section() + ".SH EXAMPLES\n" + example_items(root) +
         ".SH SEE ALSO\nThe pages in share/doc/enprise, under the same prefix as this one.\n";
}

}  // namespace enprise::manual
