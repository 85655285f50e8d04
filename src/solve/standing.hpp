#pragma once

#include <atomic>
#include <mutex>
#include <optional>

#include "solve/session.hpp"

namespace enprise {

/// What is known of an optimum: the best placement, checked, and the bound on any other.
class Standing {
 public:
  explicit Standing(Session& session);

  /// True if it is the best so far. Throws InternalError if it is not valid.
  bool offer(Placement placement, const Poll& poll);
  /// No placement beats both `bound` and the best one.
  void prove(Value bound);
  /// No placement beats the best one.
  void close();
  /// Forgets the bound, to go on to another part of the problem.
  void reopen();
  /// Looks only for placements worth `value` or better.
  void demand(Value value);
  bool is_closed() const;

  std::optional<Value> value() const;
  Value bound() const;
  std::optional<std::vector<Pick>> picks() const;
  std::optional<Placement> take_placement();

  /// As `Run::goal`.
  std::atomic<Value> goal;
  /// A target that nothing can cover.
  std::optional<Square> blamed;

 private:
  Value worst() const;
  void show();

  Session& session_;
  const Rules& rules_;
  mutable std::mutex mutex_;
  std::optional<Placement> placement_;
  std::optional<Value> value_;
  Value bound_;
};

/// A value that every placement reaches.
Value lenient_goal(const Rules& rules);

}  // namespace enprise
