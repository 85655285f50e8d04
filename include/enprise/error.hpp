#pragma once

#include <stdexcept>

namespace enprise {

/// Bad input or a bad combination of options. The message names the place and the cause.
class InputError : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

/// A fault in enprise itself, such as an answer that failed its own check.
class InternalError : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

}  // namespace enprise
