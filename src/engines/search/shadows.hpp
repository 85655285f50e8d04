#pragma once

#include <optional>
#include <span>
#include <vector>

#include "model/attacks.hpp"
#include "reduce/set_model.hpp"

namespace enprise::search {

/// What new pieces hide from each other. A relaxed model credits each option with all that it
/// covers alone; once a piece stands in its way, no later piece gives the lost targets back.
class Shadows {
 public:
  /// Null if nothing can be hidden, or the table would be too large.
  static std::optional<Shadows> of(const Rules& rules, const SetModel& model, const Poll& poll);

  /// Takes from `covered`, the targets of `option`, those that the base and `chosen` hide.
  void cast(int option, std::span<const int> chosen, EditRow covered) const;

 private:
  Shadows(const Rules& rules, const SetModel& model, const Poll& poll);
  void trace(const Rules& rules, int option, const std::vector<int>& target_at);

  const SetModel* model_;
  std::size_t squares_;
  std::size_t words_;
  std::vector<int> square_of_;  // by option
  std::vector<int> starts_;     // by option, then blocking square; 0 is an empty shadow
  std::vector<Word> hidden_;
};

}  // namespace enprise::search
