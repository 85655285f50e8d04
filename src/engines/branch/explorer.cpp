// Reliability branching (Achterberg, Koch and Martin, 2005): an option is tried out both ways the
// first time, and judged by its history after that. Orbital branching (Ostrowski and others, 2011):
// once an option has been searched, its images under the node's symmetries are ruled out with it.
#include "engines/branch/explorer.hpp"

#include <algorithm>

namespace enprise::branch {
namespace {

/// Nodes that wait beyond this much memory forget their tableau.
constexpr std::size_t most_waiting_bytes = std::size_t{256} << 20;
constexpr double least_rise = 1e-3;
/// A node's children leave out its inequalities that have more slack than this.
constexpr double most_slack_inherited = 0.05;
/// The choice of an option ends once this many in a row have failed to beat the best.
constexpr int most_disappointments = 4;

double merit(double off, double on) { return std::max(off, least_rise) * std::max(on, least_rise); }

}  // namespace

Explorer::Explorer(const Quest& quest)
    : quest_(quest), relaxer_(quest), histories_(quest.program.part.size() + 1) {}

void Explorer::start(const Node& root, Meter& meter) {
  stack_.push_back({copy_of(root, meter), {}});
}

void Explorer::work(std::int64_t until, Meter& meter) {
  while (!stack_.empty() && meter.spent < until) {
    Entry entry = std::move(stack_.back());
    stack_.pop_back();
    visit(std::move(entry), meter);
  }
}

void Explorer::share_with(Explorer& idle) {
  idle.stack_.push_back(std::move(stack_.front()));
  stack_.erase(stack_.begin());
  if (idle.histories_.back()[0].trials < histories_.back()[0].trials) idle.histories_ = histories_;
}

void Explorer::visit(Entry entry, Meter& meter) {
  ++nodes_;
  meter.tick(500);
  Node& node = *entry.node;
  for (bool is_open = tighten(node, entry.decision, meter); is_open;) {
    int option = -1;
    const Outcome outcome = choose(node, option, meter);
    if (outcome == Outcome::chosen) return branch(std::move(entry.node), option, meter);
    is_open = outcome == Outcome::narrowed && relaxer_.relax(node, meter);
  }
  spare_.push_back(std::move(entry.node));
}

bool Explorer::tighten(Node& node, const Decision& decision, Meter& meter) {
  const bool is_open = relaxer_.relax(node, meter);
  if (decision.option >= 0) learn(decision, node.tableau.basis.objective);
  return is_open && (!relaxer_.cut(node, meter) || relaxer_.relax(node, meter));
}

Explorer::Outcome Explorer::choose(Node& node, int& option, Meter& meter) {
  constexpr double whole = 1e-3;
  const std::span<const double> values = relaxer_.values();
  const std::span<const Setting> settings = node.tableau.basis.settings;
  std::vector<std::pair<double, int>> ranked;
  for (int o = 0; o < quest_.program.part.size(); ++o) {
    if (settings[o] != Setting::open) continue;
    option = o;
    if (values[o] < whole || values[o] > 1 - whole) continue;
    ranked.emplace_back(-merit(expected_rise(o, Setting::off) * values[o],
                               expected_rise(o, Setting::on) * (1 - values[o])),
                        o);
  }
  meter.tick(5 * std::ssize(values) + 30 * std::ssize(ranked));
  if (option < 0) {
    relaxer_.record_leaf(node.tableau.basis, meter);
    return Outcome::hopeless;
  }
  std::sort(ranked.begin(), ranked.end());
  double best = -1;
  int patience = most_disappointments;
  for (const auto& [negated_merit, o] : ranked) {
    double worth = -negated_merit;
    if (std::min(histories_[o][0].trials, histories_[o][1].trials) == 0) {
      const std::optional<double> on = try_out(node, o, Setting::on, meter);
      if (!on) return rule_out_orbit(node, o) ? Outcome::narrowed : Outcome::hopeless;
      const std::optional<double> off = try_out(node, o, Setting::off, meter);
      if (!off) {
        return relaxer_.decide(node.tableau.basis, o, Setting::on) ? Outcome::narrowed
                                                                   : Outcome::hopeless;
      }
      worth = merit(*off, *on);
    }
    if (worth > best) {
      best = worth;
      option = o;
      patience = most_disappointments;
    } else if (--patience == 0) {
      break;
    }
  }
  return Outcome::chosen;
}

std::optional<double> Explorer::try_out(const Node& node, int option, Setting setting,
                                        Meter& meter) {
  trial_ = node.tableau.basis;
  meter.tick(2 * (trial_.rows() + trial_.columns()));
  if (!relaxer_.decide(trial_, option, setting)) return std::nullopt;
  const bool is_open = relaxer_.probe(trial_, Simplex::most_pending, meter);
  learn(decision(node, option, setting), trial_.objective);
  return is_open ? std::optional(trial_.objective - node.tableau.basis.objective) : std::nullopt;
}

void Explorer::branch(std::unique_ptr<Node> node, int option, Meter& meter) {
  Entry with{copy_of(*node, meter), decision(*node, option, Setting::on)};
  Entry without{nullptr, decision(*node, option, Setting::off)};
  without.node = std::move(node);
  std::erase_if(with.node->symmetries,
                [&](int s) { return quest_.symmetries[s][option] != option; });
  if (stack_.size() * without.node->tableau.bytes() >
      std::min(most_waiting_bytes, meter.run.memory_left())) {
    without.node->tableau.restart();
  }
  if (rule_out_orbit(*without.node, option)) stack_.push_back(std::move(without));
  if (relaxer_.decide(with.node->tableau.basis, option, Setting::on))
    stack_.push_back(std::move(with));
}

bool Explorer::rule_out_orbit(Node& node, int option) const {
  return relaxer_.decide(node.tableau.basis, option, Setting::off) &&
         std::all_of(node.symmetries.begin(), node.symmetries.end(), [&](int s) {
           return relaxer_.decide(node.tableau.basis, quest_.symmetries[s][option], Setting::off);
         });
}

std::unique_ptr<Node> Explorer::copy_of(const Node& node, Meter& meter) {
  if (spare_.empty()) spare_.push_back(std::make_unique<Node>(quest_.program));
  std::unique_ptr<Node> copy = std::move(spare_.back());
  spare_.pop_back();
  copy->tableau.copy(node.tableau, most_slack_inherited, meter);
  copy->cuts = node.cuts;
  copy->symmetries = node.symmetries;
  return copy;
}

Explorer::Decision Explorer::decision(const Node& node, int option, Setting setting) const {
  const double value = relaxer_.values()[option];
  return {option, setting, setting == Setting::on ? 1 - value : value,
          node.tableau.basis.objective};
}

void Explorer::learn(const Decision& decision, double objective) {
  const double rise =
      std::max(0.0, objective - decision.objective) / std::max(decision.distance, 0.05);
  for (auto* histories : {&histories_[decision.option], &histories_.back()}) {
    History& history = (*histories)[static_cast<int>(decision.setting)];
    history.total += rise;
    ++history.trials;
  }
}

double Explorer::expected_rise(int option, Setting setting) const {
  const History& own = histories_[option][static_cast<int>(setting)];
  const History& history = own.trials > 0 ? own : histories_.back()[static_cast<int>(setting)];
  return history.trials > 0 ? history.total / history.trials : 1;
}

}  // namespace enprise::branch
