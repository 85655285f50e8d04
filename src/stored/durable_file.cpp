#include "stored/durable_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <random>
#include <set>
#include <sstream>

#include "enprise/error.hpp"

namespace enprise {
namespace {

namespace fs = std::filesystem;

constexpr const char* draft_mark = ".partial-";
constexpr std::size_t draft_digits = 8;

void require_success(bool succeeded) {
  if (!succeeded) throw std::system_error(errno, std::generic_category());
}

/// Through a symbolic link, the file is replaced and the link is kept.
fs::path real_file(const std::string& path) {
  const fs::path file = fs::weakly_canonical(fs::absolute(path));
  return fs::is_symlink(file) ? real_file(file.parent_path() / fs::read_symlink(file)) : file;
}

}  // namespace

Draft::Draft(const std::string& path)
    : file_(real_file(path)),
      draft_(fmt::format("{}{}{:0{}x}", file_, draft_mark, std::random_device()(), draft_digits)),
      descriptor_(open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666)) {
  require_success(descriptor_ >= 0);
  struct stat old {};
  if (stat(file_.c_str(), &old) == 0) fchmod(descriptor_, old.st_mode & 0777);
}

Draft::~Draft() {
  close(descriptor_);
  if (!draft_.empty()) unlink(draft_.c_str());
}

void Draft::append(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor_, bytes.data(), bytes.size());
    require_success(written >= 0 || errno == EINTR);
    if (written > 0) bytes.remove_prefix(written);
  }
}

void Draft::commit() {
  require_success(fsync(descriptor_) == 0 && std::rename(draft_.c_str(), file_.c_str()) == 0);
  draft_.clear();
  // The new name lasts only once its folder is on the disk too.
  const int folder = open(fs::path(file_).parent_path().c_str(), O_RDONLY | O_CLOEXEC);
  if (folder < 0) return;
  fsync(folder);
  close(folder);
}

void Draft::remove_strays(const std::vector<std::string>& paths) {
  std::set<fs::path> folders;
  std::set<std::string> starts;
  for (const std::string& path : paths) {
    const fs::path file = real_file(path);
    folders.insert(file.parent_path());
    starts.insert(file.string() + draft_mark);
  }
  std::error_code ignored;
  for (const fs::path& folder : folders) {
    for (const fs::path& other : fs::directory_iterator(folder, ignored)) {
      const std::string& name = other.native();
      const std::size_t digits = name.find_last_not_of("0123456789abcdef") + 1;
      if (name.size() == digits + draft_digits && starts.contains(name.substr(0, digits))) {
        fs::remove(other, ignored);
      }
    }
  }
}

void replace_durably(const std::string& path, const std::vector<std::string_view>& pieces) {
  try {
    Draft draft(path);
    for (const std::string_view piece : pieces) draft.append(piece);
    draft.commit();
  } catch (const std::system_error& error) {
    fail_with_file("write", path, error.code());
  }
}

void fail_with_file(const char* verb, const std::string& path, std::error_code cause) {
  throw InputError(fmt::format("cannot {} {}: {}", verb, path, cause.message()));
}

bool is_there(const std::string& path) {
  std::error_code error;
  const fs::file_type type = fs::status(path, error).type();
  if (type == fs::file_type::not_found) return false;
  if (error) fail_with_file("read", path, error);
  if (type != fs::file_type::regular) throw InputError(path + " is not a regular file");
  return true;
}

std::optional<std::string> read_if_there(const std::string& path) {
  if (!is_there(path)) return std::nullopt;
  const std::ifstream file(path, std::ios::binary);
  if (!file) fail_with_file("read", path, {errno, std::generic_category()});
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

}  // namespace enprise
