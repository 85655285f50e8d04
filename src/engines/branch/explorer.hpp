#pragma once

#include <array>
#include <memory>
#include <vector>

#include "engines/branch/relaxer.hpp"

namespace enprise::branch {

/// A depth-first search of some nodes, which can be paused and shared out.
class Explorer {
 public:
  explicit Explorer(const Quest& quest);

  void start(const Node& root, Meter& meter);
  /// Searches until it is done or the meter reads `until`.
  void work(std::int64_t until, Meter& meter);
  /// Gives an idle explorer the open node nearest the root, and what has been learnt.
  void share_with(Explorer& idle);

  std::size_t open_nodes() const { return stack_.size(); }
  const Node& open_node(std::size_t i) const { return *stack_[i].node; }
  std::int64_t nodes() const { return nodes_; }

 private:
  /// How much a decision has raised the bound, for each unit that it moved its variable.
  struct History {
    double total = 0;
    int trials = 0;
  };
  struct Decision {
    int option = -1;
    Setting setting = Setting::open;
    double distance = 0;
    double objective = 0;  ///< before it
  };
  struct Entry {
    std::unique_ptr<Node> node;
    Decision decision;
  };
  enum class Outcome { chosen, narrowed, hopeless };

  void visit(Entry entry, Meter& meter);
  bool tighten(Node& node, const Decision& decision, Meter& meter);
  Outcome choose(Node& node, int& option, Meter& meter);
  std::optional<double> try_out(const Node& node, int option, Setting setting, Meter& meter);
  void branch(std::unique_ptr<Node> node, int option, Meter& meter);
  bool rule_out_orbit(Node& node, int option) const;
  std::unique_ptr<Node> copy_of(const Node& node, Meter& meter);
  Decision decision(const Node& node, int option, Setting setting) const;
  void learn(const Decision& decision, double objective);
  double expected_rise(int option, Setting setting) const;

  const Quest& quest_;
  Relaxer relaxer_;
  std::vector<Entry> stack_;
  std::vector<std::unique_ptr<Node>> spare_;
  Basis trial_;
  /// By option, then for all of them together; off, then on.
  std::vector<std::array<History, 2>> histories_;
  std::int64_t nodes_ = 0;
};

}  // namespace enprise::branch
