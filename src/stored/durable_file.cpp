#include "stored/durable_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>
#include <system_error>

#include "enprise/error.hpp"

namespace enprise {
namespace {

[[noreturn]] void fail_with_file(const char* verb, const std::string& path, int error) {
  throw InputError(
      fmt::format("cannot {} {}: {}", verb, path, std::generic_category().message(error)));
}

bool write_fully(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = write(descriptor, text.data(), text.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) text.remove_prefix(written);
  }
  return true;
}

}  // namespace

std::optional<std::string> read_if_there(const std::string& path) {
  std::error_code error;
  const std::filesystem::file_type type = std::filesystem::status(path, error).type();
  if (type == std::filesystem::file_type::not_found) return std::nullopt;
  if (error) fail_with_file("read", path, error.value());
  if (type != std::filesystem::file_type::regular) {
    throw InputError(fmt::format("{} is not a regular file", path));
  }
  const std::ifstream file(path, std::ios::binary);
  if (!file) fail_with_file("read", path, errno);
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

void replace_durably(const std::string& path, std::string_view text) {
  std::error_code error;
  // Through a symbolic link, the file is replaced and the link is kept.
  const std::filesystem::path file =
      std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
  if (error) fail_with_file("write", path, error.value());
  const std::string draft = fmt::format("{}.partial-{:x}", file.string(), std::random_device()());
  const int descriptor = open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor < 0) fail_with_file("write", path, errno);
  const bool replaced = write_fully(descriptor, text) && fsync(descriptor) == 0 &&
                        std::rename(draft.c_str(), file.c_str()) == 0;
  const int cause = errno;
  close(descriptor);
  if (!replaced) {
    unlink(draft.c_str());
    fail_with_file("write", path, cause);
  }
  // The new name lasts only once its folder is on the disk too.
  const int folder = open(file.parent_path().c_str(), O_RDONLY | O_CLOEXEC);
  if (folder < 0) return;
  fsync(folder);
  close(folder);
}

}  // namespace enprise
