#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "reduce/lists.hpp"
#include "reduce/task.hpp"

namespace enprise {

/// A piece of a model that can be optimised by itself, with its own numbering. Whatever the
/// question, the cost is to be made least: that of the chosen options, less the prizes won.
struct Part {
  std::vector<int> options;  ///< their numbers in the model, or beyond it if made by a fold
  std::vector<Value> costs;
  std::vector<int> kinds;  ///< only with an army
  Lists conflicts;
  Lists covers;
  Lists coverers;  ///< of each target
  /// In `best`, what covering each target wins. If empty, every target must be covered.
  std::vector<Value> prizes;
  std::vector<std::int64_t> quota;

  int size() const { return static_cast<int>(options.size()); }
  int targets() const { return coverers.size(); }
};

/// New options, numbered from `first`, that each stand for a set of older ones. Choosing none of
/// them stands for `centre`.
struct Fold {
  int centre;
  int first;
  Lists sets;
};

/// What is left to decide once forced options are taken and dominated ones dropped. Some optimal
/// placement survives, but not all do, so it is no use for counting.
struct Kernel {
  std::vector<int> taken;
  std::vector<Fold> folds;
  std::vector<Part> parts;  ///< smallest first
  bool impossible = false;
  Value base_value = 0;  ///< with `taken` and the folds
  bool maximises = false;

  /// The placement with these options of the parts, numbered as in `Part::options`.
  std::vector<Pick> picks(const SetModel& model, std::span<const int> chosen) const;
  /// What these options of the parts being chosen, and those not, settle about the placement.
  Restriction restriction(const SetModel& model, std::span<const int> chosen,
                          std::span<const int> refused) const;
  /// The value of a placement whose parts cost this much in all, and the inverse.
  Value value_of(Value cost) const { return maximises ? base_value - cost : base_value + cost; }
  Value cost_of(Value value) const { return maximises ? base_value - value : value - base_value; }
};

/// Whether the question can be put as parts: any but `peace` and `best --fewest`.
bool has_kernel(const Rules& rules);

/// About what `kernel_of` and a search of its parts need.
std::size_t kernel_bytes(const SetModel& model);

/// With an army, `model` is not a quotient. The kernel of a relaxation keeps only its own optimum.
Kernel kernel_of(const Rules& rules, const SetModel& model, const Poll& poll);

}  // namespace enprise
