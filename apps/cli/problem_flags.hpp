#pragma once

#include <optional>
#include <vector>

#include "command.hpp"
#include "enprise/read.hpp"
#include "enprise/solve.hpp"
#include "files.hpp"

// The arguments that every command with a problem shares.
namespace enprise::cli {

/// `QUESTION`, for commands that are not themselves one.
Positional question_positional();
Question question_from(const Arguments& arguments);

/// `BOARD`.
Positional board_positional();
/// The board, the pieces and the rules.
std::vector<Flag> problem_flags();

/// Whether the arguments state a batch or a range of sizes.
bool asks_several(const Arguments& arguments);

/// The request that those arguments make, with the files that it reads from.
class OpenRequest {
 public:
  OpenRequest(const Arguments& arguments, Question question);

  Request request;

 private:
  std::optional<Input> board_;
  std::optional<Input> weights_;
};

/// Reads the one problem that the arguments state. Its notes go to standard error.
Problem problem_from(const Arguments& arguments, Question question);

/// `--time-limit`, `--memory-limit`, `--threads`, `--engine` and `--verbose`.
std::vector<Flag> resource_flags();
/// Options with those set.
Options resources_from(const Arguments& arguments);

}  // namespace enprise::cli
