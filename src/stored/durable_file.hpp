#pragma once

#include <optional>
#include <string>
#include <string_view>

// Both throw InputError with the system's reason.
namespace enprise {

/// Null if nothing is at `path`.
std::optional<std::string> read_if_there(const std::string& path);

/// After a crash or a power cut at any moment, the file holds all of the old text or of the new.
void replace_durably(const std::string& path, std::string_view text);

}  // namespace enprise
