#pragma once

#include "enprise/error.hpp"

namespace enprise::contest {

/// An input that is in order, but that this machine has not the means to answer.
class TooLarge : public InputError {
 public:
  using InputError::InputError;
};

}  // namespace enprise::contest
