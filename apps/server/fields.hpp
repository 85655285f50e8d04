#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "enprise/error.hpp"

namespace enprise::server {

using Json = nlohmann::json;

/// The fields of a request. Each is taken once, so that a misspelt one is left over and refused.
class Fields {
 public:
  explicit Fields(const std::string& body) : object_(Json::parse(body, nullptr, false)) {
    if (!object_.is_object()) throw InputError("the request is not a JSON object");
  }

  std::optional<std::string> text(const char* name) {
    return take<std::string>(name, "a string", [](const Json& value) { return value.is_string(); });
  }
  bool flag(const char* name, bool otherwise = false) {
    return take<bool>(name, "true or false", [](const Json& value) { return value.is_boolean(); })
        .value_or(otherwise);
  }
  std::optional<double> number(const char* name) {
    return take<double>(name, "a number", [](const Json& value) { return value.is_number(); });
  }
  std::optional<std::uint64_t> natural(const char* name) {
    return take<std::uint64_t>(name, "a whole number",
                               [](const Json& value) { return value.is_number_unsigned(); });
  }
  std::vector<std::string> texts(const char* name) {
    const auto fits = [](const Json& value) {
      return value.is_array() && std::all_of(value.begin(), value.end(),
                                             [](const Json& item) { return item.is_string(); });
    };
    return take<std::vector<std::string>>(name, "a list of strings", fits)
        .value_or(std::vector<std::string>{});
  }

  void refuse_the_rest() const {
    if (object_.empty()) return;
    throw InputError(fmt::format("this call has no field '{:.40}'", object_.begin().key()));
  }

 private:
  template <class Value>
  std::optional<Value> take(const char* name, const char* expected, bool (*fits)(const Json&)) {
    const auto found = object_.find(name);
    if (found == object_.end()) return std::nullopt;
    std::optional<Value> value;
    if (!found->is_null()) {
      if (!fits(*found)) throw InputError(fmt::format("'{}' must be {}", name, expected));
      value = found->template get<Value>();
    }
    object_.erase(found);
    return value;
  }

  Json object_;
};

}  // namespace enprise::server
