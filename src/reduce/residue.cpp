#include "reduce/residue.hpp"

#include <algorithm>

namespace enprise {
namespace {

void unlink(int item, const std::vector<int>& owners, std::vector<std::vector<int>>& lists,
            Agenda& agenda, const Poll& poll) {
  std::int64_t work = 0;
  for (const int owner : owners) {
    std::vector<int>& list = lists[owner];
    work += 10 + std::ssize(list) / 2;
    list.erase(std::find(list.begin(), list.end(), item));
    agenda.wake(owner);
  }
  if (work > 0) poll(work);
}

}  // namespace

Residue::Residue(const Rules& rules, const SetModel& model, const Poll& poll) : poll(poll) {
  kernel.impossible = model.contradictory;
  kernel.base_value = model.base_value;
  kernel.maximises = rules.maximises();
  conflicts.reserve(model.options.size());
  covers.reserve(model.options.size());
  coverers.reserve(model.targets.size());
  for (const Option& option : model.options) {
    options.add();
    weights.push_back(option.weight);
    conflicts.push_back(option.conflicts);
    covers.push_back(option.covers);
    poll(50 + std::ssize(option.conflicts) + std::ssize(option.covers));
  }
  for (const Target& target : model.targets) {
    targets.add();
    coverers.push_back(target.options);
    poll(30 + std::ssize(target.options));
  }
}

void Residue::drop_option(int option) {
  options.remove(option);
  unlink(option, conflicts[option], conflicts, options, poll);
  unlink(option, covers[option], coverers, targets, poll);
}

void Residue::drop_target(int target) {
  targets.remove(target);
  unlink(target, coverers[target], covers, options, poll);
}

void Residue::take(int option) {
  kernel.taken.push_back(option);
  kernel.base_value += weights[option];
  while (!covers[option].empty()) drop_target(covers[option].back());
  while (!conflicts[option].empty()) drop_option(conflicts[option].back());
  drop_option(option);
}

}  // namespace enprise
