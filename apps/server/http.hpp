#pragma once

#include <functional>
#include <optional>

#include "api.hpp"

namespace enprise::server {

/// Serves the page and `api` on the loopback address until the process ends. Port 0 is any free
/// one; with none, the usual port is tried first. Throws InputError if the port cannot be had.
void serve(Api& api, std::optional<int> port, const std::function<void(int port)>& on_listening);

}  // namespace enprise::server
