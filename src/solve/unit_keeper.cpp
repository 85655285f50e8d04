#include "solve/unit_keeper.hpp"

#include <algorithm>
#include <utility>

#include "enprise/error.hpp"

namespace enprise {

std::vector<Work> refined(const Rules& rules, const Work& work, const Remainder& remainder,
                          Value bound) {
  const std::vector<Pick>& forbidden = work.unit.restriction.forbidden;
  std::vector<Work> all;
  for (Restriction open : remainder.open) {
    open.forbidden.insert(open.forbidden.end(), forbidden.begin(), forbidden.end());
    all.push_back({.unit = {std::move(open)},
                   .goal = remainder.goal ? remainder.goal : work.goal,
                   .bound = bound});
  }
  if (remainder.goal) all.emplace_back(work).bound = *remainder.goal + (rules.maximises() ? -1 : 1);
  return all;
}

UnitKeeper::UnitKeeper(Session& session, const Task& task, TableFile& table, Calls calls)
    : session_(session), task_(task), table_(table), calls_(std::move(calls)) {
  if (!session.options.checkpoint.empty()) session.keeper = this;
}

bool UnitKeeper::is_due(std::size_t bytes) {
  const double cost = table_seconds_ * std::max(static_cast<double>(bytes) / table_bytes_, 1.0);
  return (session_.halt & Session::stopped) != 0 ||
         session_.seconds() - last_kept_ >=
             std::max(least_seconds_between_saves, rest_per_save * cost);
}

void UnitKeeper::keep(const Remainder& remainder) {
  calls_.on_remainder(remainder);
  last_kept_ = session_.seconds();
}

void UnitKeeper::keep(const TableHeading& heading, const TableSize& size,
                      const std::vector<Row>& blocks) {
  calls_.before_table();
  const double start = session_.seconds();
  try {
    table_.write(task_, heading, size, blocks);
  } catch (const InputError& error) {
    session_.stop(error.what());
    session_.log(error.what());
  }
  last_kept_ = session_.seconds();
  table_seconds_ = last_kept_ - start;
  table_bytes_ = 1e6;  // Below this, the wait for the disk is all that counts.
  for (const Row block : blocks) table_bytes_ += static_cast<double>(block.size_bytes());
}

void UnitKeeper::read_kept(const std::vector<EditRow>& blocks) {
  table_.read(blocks);
  session_.log("the count goes on from " + table_.path());
}

}  // namespace enprise
