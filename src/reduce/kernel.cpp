#include "reduce/kernel.hpp"

#include <algorithm>
#include <utility>

#include "reduce/residue.hpp"

namespace enprise {
namespace {

/// Cuts what the reductions leave into connected parts.
class Splitter {
 public:
  Splitter(const Rules& rules, const SetModel& model, Residue& residue)
      : rules_(rules),
        model_(model),
        residue_(residue),
        option_numbers_(residue.options.size(), unseen),
        target_numbers_(residue.targets.size(), unseen) {}

  void split() {
    for (int first = 0; first < residue_.options.size(); ++first) {
      if (!residue_.options.is_alive(first) || option_numbers_[first] != unseen) continue;
      gather_from(first);
      // A quota ties all the options together.
      if (!rules_.has_army) add_part();
    }
    if (rules_.has_army) add_part();
    std::vector<Part>& parts = residue_.kernel.parts;
    std::stable_sort(parts.begin(), parts.end(),
                     [](const Part& a, const Part& b) { return a.size() < b.size(); });
  }

 private:
  static constexpr int unseen = -1;

  void reach(std::span<const int> items, std::vector<int>& numbers, std::vector<int>& found) {
    for (const int item : items) {
      if (std::exchange(numbers[item], 0) == unseen) found.push_back(item);
    }
    residue_.poll(10 + std::ssize(items));
  }

  void gather_from(int first) {
    std::size_t next = options_.size();
    for (reach({&first, 1}, option_numbers_, options_); next < options_.size(); ++next) {
      const std::size_t known = targets_.size();
      reach(residue_.conflicts[options_[next]], option_numbers_, options_);
      reach(residue_.covers[options_[next]], target_numbers_, targets_);
      for (std::size_t t = known; t < targets_.size(); ++t) {
        reach(residue_.coverers[targets_[t]], option_numbers_, options_);
      }
    }
  }

  void renumber(std::vector<int>& items, std::vector<int>& numbers) const {
    std::stable_sort(items.begin(), items.end());
    for (int i = 0; i < items.size(); ++i) numbers[items[i]] = i;
    residue_.poll(20 * std::ssize(items));
  }

  void copy(std::span<const int> list, const std::vector<int>& numbers, Lists& into) const {
    for (const int item : list) into.items.push_back(numbers[item]);
    into.close();
    residue_.poll(10 + 2 * std::ssize(list));
  }

  void add_part() {
    renumber(options_, option_numbers_);
    renumber(targets_, target_numbers_);
    Part& part = residue_.kernel.parts.emplace_back();
    for (const int option : options_) {
      part.costs.push_back(residue_.weights[option] * (rules_.maximises() ? -1 : 1));
      if (rules_.has_army) part.kinds.push_back(model_.options[option].kind);
      copy(residue_.conflicts[option], option_numbers_, part.conflicts);
      copy(residue_.covers[option], target_numbers_, part.covers);
    }
    for (const int target : std::exchange(targets_, {})) {
      copy(residue_.coverers[target], option_numbers_, part.coverers);
      if (rules_.question == Question::best) part.prizes.push_back(model_.targets[target].weight);
    }
    part.options = std::exchange(options_, {});
    part.quota = model_.quota;
  }

  const Rules& rules_;
  const SetModel& model_;
  Residue& residue_;
  std::vector<int> option_numbers_;
  std::vector<int> target_numbers_;
  std::vector<int> options_;
  std::vector<int> targets_;
};

/// In this order, the greater of two is the fate of "either".
enum class Fate : char { refused, open, chosen };

std::vector<Fate> fates_of(const Kernel& kernel, const SetModel& model) {
  const std::vector<Fold>& folds = kernel.folds;
  std::vector<Fate> fates(folds.empty() ? model.options.size()
                                        : folds.back().first + folds.back().sets.size());
  for (const int option : kernel.taken) fates[option] = Fate::chosen;
  return fates;
}

void unfold(const std::vector<Fold>& folds, std::vector<Fate>& fates) {
  for (auto fold = folds.rbegin(); fold != folds.rend(); ++fold) {
    Fate any = Fate::refused;
    for (int set = 0; set < fold->sets.size(); ++set) {
      const Fate fate = fates[fold->first + set];
      any = std::max(any, fate);
      for (const int option : fold->sets[set]) fates[option] = std::max(fates[option], fate);
    }
    fates[fold->centre] = any == Fate::open     ? Fate::open
                          : any == Fate::chosen ? Fate::refused
                                                : Fate::chosen;
  }
}

std::vector<int> options_fated(const SetModel& model, const std::vector<Fate>& fates, Fate fate) {
  std::vector<int> options;
  for (int option = 0; option < model.options.size(); ++option) {
    if (fates[option] == fate) options.push_back(option);
  }
  return options;
}

}  // namespace

std::vector<Pick> Kernel::picks(const SetModel& model, std::span<const int> chosen) const {
  std::vector<Fate> fates = fates_of(*this, model);
  for (const int option : chosen) fates[option] = Fate::chosen;
  unfold(folds, fates);
  return model.picks(options_fated(model, fates, Fate::chosen));
}

Restriction Kernel::restriction(const SetModel& model, std::span<const int> chosen,
                                std::span<const int> refused) const {
  std::vector<Fate> fates = fates_of(*this, model);
  for (const Part& part : parts) {
    for (const int option : part.options) fates[option] = Fate::open;
  }
  for (const int option : chosen) fates[option] = Fate::chosen;
  for (const int option : refused) fates[option] = Fate::refused;
  unfold(folds, fates);
  Restriction settled{model.picks(options_fated(model, fates, Fate::chosen))};
  for (const int option : options_fated(model, fates, Fate::refused)) {
    settled.forbidden.push_back(model.options[option].picks[0]);
  }
  return settled;
}

bool has_kernel(const Rules& rules) {
  return rules.question != Question::peace && !rules.problem.fewest;
}

std::size_t kernel_bytes(const SetModel& model) {
  std::size_t bytes = 256 * (model.options.size() + model.targets.size());
  for (const Option& option : model.options) {
    bytes += 3 * sizeof(int) * (option.conflicts.size() + 2 * option.covers.size());
  }
  return bytes;
}

Kernel kernel_of(const Rules& rules, const SetModel& model, const Poll& poll) {
  Residue residue(rules, model, poll);
  if (rules.question == Question::cover) reduce_cover(residue, rules.has_army);
  if (rules.question == Question::pack) reduce_packing(residue);
  if (!residue.kernel.impossible) Splitter(rules, model, residue).split();
  return std::move(residue.kernel);
}

}  // namespace enprise
