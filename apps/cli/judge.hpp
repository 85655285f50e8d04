#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "command.hpp"
#include "enprise/contest.hpp"

// What the `judge` commands share.
namespace enprise::cli {

/// `PROBLEM`.
Positional contest_positional();
contest::Task contest_from(const Arguments& arguments);

Command judge_stress_command();
Command judge_package_command();

/// Whether `output` is `answer` but for white space.
bool says(std::string_view output, Value answer);
/// The start of a program's output, on one line and safe to print.
std::string excerpt(std::string_view output);

/// The `.in` files in and below a folder.
struct TestFolder {
  std::vector<contest::Trial> trials;
  std::vector<std::string> wrong_answers;  ///< a sentence for each `.ans` file that is wrong
};
TestFolder read_test_folder(const contest::Task& task, const std::string& folder);

}  // namespace enprise::cli
