#pragma once

#include <string>
#include <vector>

#include "command.hpp"
#include "enprise/merge.hpp"

namespace enprise::cli {

/// `--checkpoint`, `--shard` and `--start-from`.
std::vector<Flag> long_run_flags();
/// Sets the checkpoint and the shard.
void read_long_run(const Arguments& arguments, Options& options);

StoredResults read_results(const std::string& path);

}  // namespace enprise::cli
