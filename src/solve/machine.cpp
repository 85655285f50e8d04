#include "solve/machine.hpp"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <optional>
#include <thread>

namespace enprise {
namespace {

/// The number that follows `label` in a small system file.
std::optional<std::size_t> read_number(const char* path, const char* label = "") {
  std::FILE* file = std::fopen(path, "re");
  if (file == nullptr) return std::nullopt;
  std::array<char, 4096> text{};
  const bool has_text = std::fread(text.data(), 1, text.size() - 1, file) > 0;
  static_cast<void>(std::fclose(file));
  const char* found = has_text ? std::strstr(text.data(), label) : nullptr;
  if (found == nullptr) return std::nullopt;
  const char* start = found + std::strlen(label);
  char* end = nullptr;
  const std::size_t number = std::strtoull(start, &end, 10);
  return end != start ? std::optional(number) : std::nullopt;
}

std::size_t page_size() { return static_cast<std::size_t>(sysconf(_SC_PAGESIZE)); }

}  // namespace

int usable_cores() {
#ifdef __linux__
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof(cores), &cores) == 0) return std::max(1, CPU_COUNT(&cores));
#endif
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

std::size_t available_memory() {
  const auto kilobytes = read_number("/proc/meminfo", "MemAvailable:");
  std::size_t bytes = kilobytes ? *kilobytes * 1024 : sysconf(_SC_PHYS_PAGES) * page_size();
  for (const char* path :
       {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"}) {
    bytes = std::min(bytes, read_number(path).value_or(bytes));
  }
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) == 0) bytes = std::min<std::size_t>(bytes, limit.rlim_cur);
  }
  return bytes;
}

std::size_t resident_memory() {
  return read_number("/proc/self/statm", " ").value_or(0) * page_size();
}

}  // namespace enprise
