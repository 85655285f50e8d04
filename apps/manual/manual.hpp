#pragma once

#include <string>
#include <vector>

#include "command.hpp"

namespace enprise::manual {

/// A command, and the words that choose it: `enprise judge solve`.
struct Entry {
  std::string path;
  const cli::Command* command;
};

/// Each takes every command, the root first and parents before their children.
std::string man_page(const std::vector<Entry>& entries);
std::string bash_completion(const std::vector<Entry>& entries);
std::string zsh_completion(const std::vector<Entry>& entries);
std::string fish_completion(const std::vector<Entry>& entries);

inline std::string joined(const std::vector<std::string>& words, const std::string& between = " ") {
  std::string text;
  for (const std::string& word : words) text += (text.empty() ? "" : between) + word;
  return text;
}

}  // namespace enprise::manual
