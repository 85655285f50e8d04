// Answers as programs print them and as folders of tests hold them.
#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "enprise/error.hpp"
#include "files.hpp"
#include "judge.hpp"

namespace enprise::cli {
namespace {

std::string_view without_space(std::string_view text) {
  constexpr std::string_view space = " \t\r\n\v\f";
  text.remove_prefix(std::min(text.find_first_not_of(space), text.size()));
  return text.substr(0, text.find_last_not_of(space) + 1);
}

std::vector<std::filesystem::path> inputs_below(const std::string& folder) {
  std::vector<std::filesystem::path> paths;
  try {
    for (std::filesystem::recursive_directory_iterator next(folder), end; next != end; ++next) {
      // A package's examples of bad input are no tests.
      if (next->path().filename() == "invalid_input") next.disable_recursion_pending();
      if (next->path().extension() == ".in" && !next->is_directory()) paths.push_back(*next);
    }
  } catch (const std::filesystem::filesystem_error& error) {
    throw InputError(fmt::format("cannot read {}: {}", folder, error.code().message()));
  }
  if (paths.empty()) throw InputError(fmt::format("{} holds no .in file", folder));
  std::sort(paths.begin(), paths.end());
  return paths;
}

}  // namespace

bool says(std::string_view output, Value answer) {
  return without_space(output) == std::to_string(answer);
}

std::string excerpt(std::string_view output) {
  constexpr std::size_t most = 60;
  output = without_space(output);
  std::string line;
  for (const unsigned char byte : output.substr(0, most)) {
    line += byte == '\n'               ? "\\n"
            : byte < ' ' || byte > '~' ? fmt::format("\\x{:02x}", byte)
                                       : std::string(1, static_cast<char>(byte));
  }
  return line.empty() ? "nothing" : output.size() > most ? line + "..." : line;
}

TestFolder read_test_folder(const contest::Task& task, const std::string& folder) {
  TestFolder tests;
  for (std::filesystem::path path : inputs_below(folder)) {
    const std::string name = path;
    const std::string input = read_file(name);
    const Value answer = task.answer(task.read(input, name));
    try {
      task.validate(input, name);
    } catch (const InputError& error) {
      note(error.what());
    }
    tests.trials.push_back({name, [name] { return read_file(name); }});

    std::error_code ignored;
    if (!std::filesystem::exists(path.replace_extension(".ans"), ignored)) {
      note(name + " has no .ans file");
      continue;
    }
    const std::string stated = read_file(path);
    constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
    if (!says(stated.substr(stated.starts_with(byte_order_mark) ? 3 : 0), answer)) {
      tests.wrong_answers.push_back(fmt::format("{} is wrong: it holds {}, but the answer is {}.",
                                                path.string(), excerpt(stated), answer));
    }
  }
  return tests;
}

}  // namespace enprise::cli
