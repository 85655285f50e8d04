#pragma once

#include <string>
#include <vector>

#include "enprise/solve.hpp"

// Reading stored results back. Both calls throw InputError, naming the source and the cause.
namespace enprise {

/// Results as `write_json` wrote them, one after another.
struct StoredResults {
  std::string source;  ///< what error messages call them
  std::string json;
};

struct Merged {
  Problem problem;
  Options options;  ///< what the shards were asked to count
  Result result;
};

/// Combines the parts of every shard of one solve, in any order, into its answer.
Merged merge(const std::vector<StoredResults>& parts);

/// The placement of a result or a part, checked against `problem`, for `Options::start_from`.
Placement read_start(const StoredResults& result, const Problem& problem);

}  // namespace enprise
