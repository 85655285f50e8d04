// The classic reductions of set cover and independent set, run from work lists until none applies:
// a target with one coverer forces it; a target whose coverers include all of another's goes; so
// does an option that another can replace at no loss. What remains is cut into connected parts.
#include "reduce/kernel.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace enprise {
namespace {

/// Sorted lists from which items can be removed.
class ShrinkingLists {
 public:
  template <class Item>
  ShrinkingLists(const std::vector<Item>& owners, std::vector<int> Item::*list, const Poll& poll) {
    std::size_t total = 0;
    for (const Item& owner : owners) total += (owner.*list).size();
    lists_.items.reserve(total);
    for (const Item& owner : owners) {
      lists_.add(owner.*list);
      sizes_.push_back(static_cast<int>((owner.*list).size()));
      poll(10 + sizes_.back());
    }
  }

  std::span<const int> operator[](int list) const { return lists_[list].first(sizes_[list]); }
  int size(int list) const { return sizes_[list]; }
  void remove(int list, int item) {
    const auto begin = lists_.items.begin() + lists_.starts[list];
    const auto end = begin + sizes_[list]--;
    const auto at = std::find(begin, end, item);
    std::copy(at + 1, end, at);
  }

 private:
  Lists lists_;
  std::vector<int> sizes_;
};

/// Options or targets: which are left, and which of those are worth another look.
class Agenda {
 public:
  explicit Agenda(std::size_t size) : states_(size, State::waiting), queue_(size) {
    std::iota(queue_.begin(), queue_.end(), 0);
  }

  bool is_alive(int item) const { return states_[item] != State::gone; }
  void remove(int item) { states_[item] = State::gone; }
  void wake(int item) {
    if (states_[item] != State::resting) return;
    states_[item] = State::waiting;
    queue_.push_back(item);
  }
  /// Follows up the latest change first, so that a chain of reductions stays in one place.
  std::optional<int> next() {
    while (!queue_.empty()) {
      const int item = queue_.back();
      queue_.pop_back();
      if (!is_alive(item)) continue;
      states_[item] = State::resting;
      return item;
    }
    return std::nullopt;
  }

 private:
  enum class State : char { resting, waiting, gone };
  std::vector<State> states_;
  std::vector<int> queue_;
};

bool is_within(std::span<const int> small, std::span<const int> large, int ignored = -1) {
  auto at = large.begin();
  for (const int item : small) {
    if (item == ignored) continue;
    while (at != large.end() && *at < item) ++at;
    if (at == large.end() || *at != item) return false;
  }
  return true;
}

class Reducer {
 public:
  Reducer(const Rules& rules, const SetModel& model, const Poll& poll)
      : rules_(rules),
        model_(model),
        poll_(poll),
        conflicts_(model.options, &Option::conflicts, poll),
        covers_(model.options, &Option::covers, poll),
        coverers_(model.targets, &Target::options, poll),
        options_(model.options.size()),
        targets_(model.targets.size()),
        kernel_{{}, {}, model.contradictory, model.base_value, rules.maximises()} {}

  Kernel reduce() {
    while (rules_.question != Question::best && !kernel_.impossible) {
      if (const auto target = targets_.next()) {
        examine_target(*target);
      } else if (const auto option = options_.next(); option && !rules_.has_army) {
        rules_.has_targets() ? examine_coverer(*option) : examine_packer(*option);
      } else {
        break;
      }
    }
    if (!kernel_.impossible) split();
    return std::move(kernel_);
  }

 private:
  Value weight(int option) const { return model_.options[option].weight; }

  void drop_option(int option) {
    options_.remove(option);
    for (const int rival : conflicts_[option]) {
      conflicts_.remove(rival, option);
      options_.wake(rival);
    }
    for (const int target : covers_[option]) {
      coverers_.remove(target, option);
      targets_.wake(target);
    }
    const std::int64_t links = conflicts_.size(option) + covers_.size(option);
    poll_(links * (10 + links / 2));
  }

  void drop_target(int target) {
    targets_.remove(target);
    for (const int option : coverers_[target]) {
      covers_.remove(option, target);
      options_.wake(option);
    }
    const std::int64_t links = coverers_.size(target);
    poll_(links * (10 + links / 2));
  }

  void take(int option) {
    kernel_.taken.push_back(option);
    kernel_.base_value += weight(option);
    while (covers_.size(option) > 0) drop_target(covers_[option].back());
    while (conflicts_.size(option) > 0) drop_option(conflicts_[option].back());
    drop_option(option);
  }

  /// The shortest of the `lists` that `items` name.
  static std::span<const int> shortest(std::span<const int> items, const ShrinkingLists& lists) {
    return lists[*std::min_element(items.begin(), items.end(),
                                   [&](int a, int b) { return lists.size(a) < lists.size(b); })];
  }

  void examine_target(int target) {
    const std::span<const int> coverers = coverers_[target];
    if (coverers.empty()) {
      kernel_.impossible = true;
      return;
    }
    if (coverers.size() == 1 && !rules_.has_army) return take(coverers[0]);
    // Backwards, since a dropped target leaves this list.
    const std::span<const int> others = shortest(coverers, covers_);
    for (std::size_t i = others.size(); i-- > 0;) {
      const int other = others[i];
      if (other == target || coverers_.size(other) < coverers.size()) continue;
      if (is_within(coverers, coverers_[other])) drop_target(other);
    }
    poll_(20 + 10 * std::ssize(others));
  }

  void examine_coverer(int option) {
    const std::span<const int> covers = covers_[option];
    if (covers.empty()) return drop_option(option);
    if (weight(option) == 0 && conflicts_.size(option) == 0) return take(option);
    const std::span<const int> others = shortest(covers, coverers_);
    poll_(20 + 10 * std::ssize(others));
    for (const int other : others) {
      if (other != option && covers_.size(other) >= covers.size() &&
          weight(other) <= weight(option) && is_within(covers, covers_[other]) &&
          is_within(conflicts_[other], conflicts_[option], option)) {
        return drop_option(option);
      }
    }
  }

  void examine_packer(int option) {
    if (weight(option) == 0) return drop_option(option);
    Value at_stake = 0;
    for (int i = conflicts_.size(option); i-- > 0;) {
      const int rival = conflicts_[option][i];
      if (conflicts_.size(rival) >= conflicts_.size(option) && weight(rival) <= weight(option) &&
          is_within(conflicts_[option], conflicts_[rival], rival)) {
        drop_option(rival);
      } else if (at_stake <= weight(option)) {
        at_stake += weight(rival);
      }
    }
    poll_(20 + 10 * conflicts_.size(option));
    if (at_stake <= weight(option)) take(option);
  }

  void split() {
    constexpr int unseen = -1;
    option_numbers_.assign(model_.options.size(), unseen);
    target_numbers_.assign(model_.targets.size(), unseen);
    std::vector<int> options;
    std::vector<int> targets;
    const auto reach = [](std::span<const int> items, auto& numbers, std::vector<int>& found) {
      for (const int item : items) {
        if (std::exchange(numbers[item], 0) == unseen) found.push_back(item);
      }
    };
    for (int first = 0; first < model_.options.size(); ++first) {
      if (!options_.is_alive(first) || option_numbers_[first] != unseen) continue;
      std::size_t next = options.size();
      for (reach({&first, 1}, option_numbers_, options); next < options.size(); ++next) {
        const std::size_t known = targets.size();
        reach(conflicts_[options[next]], option_numbers_, options);
        reach(covers_[options[next]], target_numbers_, targets);
        for (std::size_t t = known; t < targets.size(); ++t) {
          reach(coverers_[targets[t]], option_numbers_, options);
        }
        poll_(20 + 2 * (conflicts_.size(options[next]) + 2 * covers_.size(options[next])));
      }
      // A quota ties all the options together.
      if (!rules_.has_army) add_part(std::exchange(options, {}), std::exchange(targets, {}));
    }
    if (rules_.has_army) add_part(std::move(options), std::move(targets));
    std::stable_sort(kernel_.parts.begin(), kernel_.parts.end(),
                     [](const Part& a, const Part& b) { return a.size() < b.size(); });
  }

  void add_part(std::vector<int> options, std::vector<int> targets) {
    const auto renumber = [&](std::vector<int>& items, std::vector<int>& numbers) {
      std::stable_sort(items.begin(), items.end());
      for (int i = 0; i < items.size(); ++i) numbers[items[i]] = i;
      poll_(20 * std::ssize(items));
    };
    const auto copy = [&](std::span<const int> list, const std::vector<int>& numbers, Lists& into) {
      for (const int item : list) into.items.push_back(numbers[item]);
      into.close();
      poll_(10 + 2 * std::ssize(list));
    };
    renumber(options, option_numbers_);
    renumber(targets, target_numbers_);
    Part& part = kernel_.parts.emplace_back();
    for (const int option : options) {
      part.costs.push_back(kernel_.maximises ? -weight(option) : weight(option));
      part.kinds.push_back(model_.options[option].kind);
      copy(conflicts_[option], option_numbers_, part.conflicts);
      copy(covers_[option], target_numbers_, part.covers);
    }
    for (const int target : targets) {
      copy(coverers_[target], option_numbers_, part.coverers);
      if (rules_.question == Question::best) part.prizes.push_back(model_.targets[target].weight);
    }
    part.options = std::move(options);
    part.quota = model_.quota;
  }

  const Rules& rules_;
  const SetModel& model_;
  const Poll& poll_;
  ShrinkingLists conflicts_;
  ShrinkingLists covers_;
  ShrinkingLists coverers_;
  Agenda options_;
  Agenda targets_;
  std::vector<int> option_numbers_;
  std::vector<int> target_numbers_;
  Kernel kernel_;
};

}  // namespace

bool has_kernel(const Rules& rules) {
  return rules.question != Question::peace && !rules.problem.fewest;
}

std::size_t kernel_bytes(const SetModel& model) {
  std::size_t bytes = 128 * (model.options.size() + model.targets.size());
  for (const Option& option : model.options) {
    bytes += 3 * sizeof(int) * (option.conflicts.size() + 2 * option.covers.size());
  }
  return bytes;
}

Kernel kernel_of(const Rules& rules, const SetModel& model, const Poll& poll) {
  return Reducer(rules, model, poll).reduce();
}

}  // namespace enprise
