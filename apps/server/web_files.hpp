#pragma once

#include <span>
#include <string_view>

namespace enprise::server {

struct WebFile {
  std::string_view name;
  std::string_view content;
};

/// The files of web/, as they were when the program was built.
std::span<const WebFile> web_files();

}  // namespace enprise::server
