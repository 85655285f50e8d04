#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace enprise {

/// ASCII letters in lower case.
std::string lower(std::string_view text);

/// The choice that `word` is most likely a misspelling of, if any is close.
std::optional<std::string> nearest(std::string_view word, const std::vector<std::string>& choices);

}  // namespace enprise
