#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <vector>

#include "enprise/merge.hpp"
#include "report.hpp"

namespace enprise::cli {

/// `--count`, `--all` and the flags that qualify them.
std::vector<Flag> answer_flags();

/// Solves the problems of one run and prints their answers. One time limit covers them all.
class Asker {
 public:
  explicit Asker(const Arguments& arguments);

  /// Returns the exit code.
  int ask(const Problem& problem, const Label& label = {});
  /// Whether the time is up or the user has interrupted.
  bool must_stop() const;
  /// Makes the output final.
  void finish() { report_.output().commit(); }

 private:
  std::optional<double> seconds_left() const;
  Result solve_one(const Problem& problem, Options options);
  Result solve_listing(const Problem& problem, Options options);

  const std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  Options options_;
  std::optional<StoredResults> start_from_;
  bool lists_;
  std::uint64_t limit_;
  Report report_;
};

}  // namespace enprise::cli
