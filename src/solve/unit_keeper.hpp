#pragma once

#include <functional>

#include "engines/keeper.hpp"
#include "solve/session.hpp"
#include "stored/ledger.hpp"
#include "stored/table_file.hpp"

namespace enprise {

/// The wait after a save is at least this many times what it takes.
constexpr double rest_per_save = 100;
constexpr double least_seconds_between_saves = 0.2;

/// The units, to be done in order, that take the place of one whose bound so far is `bound`.
std::vector<Work> refined(const Rules& rules, const Work& work, const Remainder& remainder,
                          Value bound);

/// While it lives, and if there is a checkpoint, it is the session's keeper for one unit.
class UnitKeeper final : public Keeper {
 public:
  struct Calls {
    std::function<void(const Remainder&)> on_remainder;
    std::function<void()> before_table;
  };

  UnitKeeper(Session& session, const Task& task, TableFile& table, Calls calls);
  UnitKeeper(const UnitKeeper&) = delete;
  UnitKeeper& operator=(const UnitKeeper&) = delete;
  ~UnitKeeper() override { session_.keeper = nullptr; }

  bool is_due(std::size_t bytes) override;
  void keep(const Remainder& remainder) override;
  void keep(const TableHeading& heading, const TableSize& size,
            const std::vector<Row>& blocks) override;

  std::optional<TableSize> kept_size() override { return table_.size_for(task_); }
  bool has_kept(const TableHeading& heading) override { return table_.has(heading); }
  void read_kept(const std::vector<EditRow>& blocks) override;

 private:
  Session& session_;
  const Task& task_;
  TableFile& table_;
  Calls calls_;
  double last_kept_ = session_.seconds();
  // The last table written, or at first a guess at the disk.
  double table_seconds_ = 0.002;
  double table_bytes_ = 1e6;
};

}  // namespace enprise
