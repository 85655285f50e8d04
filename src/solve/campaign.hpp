#pragma once

#include <mutex>
#include <optional>

#include "solve/planner.hpp"
#include "solve/unit_keeper.hpp"
#include "stored/ledger.hpp"

namespace enprise {

/// Gets an optimisation or a count done as a list of units. With a checkpoint or a shard the list
/// is long, and what is finished is on record; otherwise it is just the whole task.
class Campaign {
 public:
  Campaign(Session& session, Planner& planner, Standing& standing)
      : session_(session), planner_(planner), standing_(standing) {}

  /// Takes up the checkpoint and the starting placement. Throws InputError for a bad one.
  void resume();
  bool was_resumed() const { return was_resumed_; }
  /// Looks briefly at the whole problem, which settles an easy one and gives a hard one a start.
  void probe();
  /// Closes the standing; or with `shares`, searches only this shard's units.
  void optimise(bool shares);
  /// This shard's units, each times its multiplicity, and what all shards' sum is divided by.
  PartialCount count(Task task);
  /// The digest of the units among which the optimisation is shared.
  std::string search_plan();

  /// Writes the checkpoint if there is news, and if it is `urgent` or one is due. If that fails, it
  /// stops the solve. It may be called while another thread works.
  void save(bool urgent);
  /// After the last save of a solve that is finished.
  void discard_table();

 private:
  bool is_split() const;
  const Stage& adopt(std::optional<Stage>& stage, const Task& task, bool shares);
  void search(Work& work);
  void finish(Work& work, Tally tally);
  Ledger snapshot();
  void write();

  Session& session_;
  Planner& planner_;
  Standing& standing_;
  const Rules& rules_ = session_.rules;
  const Options& options_ = session_.options;

  TableFile table_{rules_, options_};
  // The table that is replaced may be all that the disk holds of a finished unit.
  const Shelf shelf_{session_, table_, [this] { save(true); }};

  std::mutex mutex_;
  Ledger ledger_;  // written under the mutex by the working thread, or the engines that it awaits
  bool was_resumed_ = false;
  bool has_news_ = false;

  std::mutex save_mutex_;
  std::pair<std::optional<Value>, Value> saved_standing_;
  double next_save_ = 0;
};

}  // namespace enprise
