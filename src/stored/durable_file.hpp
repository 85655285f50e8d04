#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace enprise {

/// The next contents of a file, kept beside it until they are whole. After a crash or a power cut
/// at any moment, the file holds all of the old or all of the new. Throws std::system_error.
class Draft {
 public:
  explicit Draft(const std::string& path);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft();

  int descriptor() const { return descriptor_; }
  void append(std::string_view bytes) const;
  void commit();

  /// Removes the drafts of these files that killed processes have left.
  static void remove_strays(const std::vector<std::string>& paths);

 private:
  std::string file_;
  std::string draft_;  // empty once committed
  int descriptor_;
};

/// Writes the pieces through a Draft. Throws InputError if it cannot.
void replace_durably(const std::string& path, const std::vector<std::string_view>& pieces);

/// Throws InputError with the system's reason.
[[noreturn]] void fail_with_file(const char* verb, const std::string& path, std::error_code cause);

/// Whether a regular file is at `path`. Throws InputError if something else is.
bool is_there(const std::string& path);

/// Null if nothing is at `path`. Throws InputError if it cannot be read.
std::optional<std::string> read_if_there(const std::string& path);

}  // namespace enprise
