#include "engines/branch/relaxer.hpp"

#include <algorithm>
#include <cmath>

namespace enprise::branch {
namespace {

constexpr double least_breach = 1e-3;

}  // namespace

Value Quest::goal(const Run& run) const {
  const Value cost = ledger.goal(part, run);
  const Value rounded_down = cost / program.unit - (cost % program.unit < 0 ? 1 : 0);
  return std::min(aspiration, rounded_down);
}

Tableau::Status Relaxer::solve(Tableau& tableau, int most_pivots, Meter& meter) {
  const auto goal = static_cast<double>(quest_.goal(meter.run));
  const double margin = tableau.perturbation() + 1e-3 + 1e-9 * std::abs(goal);
  return tableau.solve(goal + margin, most_pivots, meter);
}

bool Relaxer::certify(const Tableau& tableau, Meter& meter) {
  tableau.read_multipliers(multipliers_);
  meter.tick(certificate_.derive(multipliers_, tableau.settings()));
  return certificate_.bound() <= quest_.goal(meter.run);
}

bool Relaxer::probe(Tableau& tableau, int most_pivots, Meter& meter) {
  return solve(tableau, most_pivots, meter) != Tableau::Status::beyond_limit ||
         certify(tableau, meter);
}

bool Relaxer::relax(Node& node, Meter& meter) {
  Tableau& tableau = node.tableau;
  const int most_pivots = 1000 + 20 * tableau.columns();
  for (bool is_fresh = false;; is_fresh = true) {
    Tableau::Status status{};
    int rounds_left = 100;
    do {
      status = solve(tableau, most_pivots, meter);
      tableau.read_values(values_);
    } while (status == Tableau::Status::optimal && --rounds_left > 0 && add_broken(node, meter));
    if (!certify(tableau, meter)) return false;
    const double drift = tableau.objective() - certificate_.estimate() - tableau.perturbation();
    const bool is_sound =
        status == Tableau::Status::optimal && drift < 0.02 + 1e-8 * std::abs(tableau.objective());
    if (is_sound) break;
    tableau.restart();
    // The certificate holds even so, and branching will get somewhere without the relaxation.
    if (is_fresh) break;
  }
  record_if_whole(meter);
  const Value goal = quest_.goal(meter.run);
  if (certificate_.bound() > goal) return false;
  for (int variable = 0; variable < values_.size(); ++variable) {
    if (tableau.settings()[variable] != Setting::open) continue;
    const Setting setting = certificate_.implied(variable, goal);
    if (setting != Setting::open && !decide(tableau, variable, setting)) return false;
  }
  return true;
}

bool Relaxer::decide(Tableau& tableau, int variable, Setting setting) const {
  const Part& part = quest_.program.part;
  if (tableau.settings()[variable] != Setting::open) return tableau.settings()[variable] == setting;
  tableau.set(variable, setting);
  if (setting == Setting::off || variable >= part.size()) return true;
  const std::span<const int> rivals = part.conflicts[variable];
  return std::all_of(rivals.begin(), rivals.end(),
                     [&](int rival) { return decide(tableau, rival, Setting::off); });
}

bool Relaxer::add_broken(Node& node, Meter& meter) {
  broken_.clear();
  const auto look_through = [&](const std::vector<Inequality>& inequalities) {
    std::int64_t terms = 0;
    for (const Inequality& inequality : inequalities) {
      terms += 4 + std::ssize(inequality.terms);
      if (inequality.slack(values_) > -least_breach) continue;
      broken_.emplace_back(inequality.depth(values_), &inequality);
    }
    meter.tick(terms);
  };
  look_through(quest_.program.inequalities);
  for (const Cuts* cuts = node.cuts.get(); cuts != nullptr; cuts = cuts->earlier.get()) {
    look_through(cuts->inequalities);
  }
  const std::size_t most = 20 + node.tableau.columns();
  if (broken_.size() > most) {
    std::stable_sort(broken_.begin(), broken_.end(),
                     [](const auto& a, const auto& b) { return a.first > b.first; });
    broken_.resize(most);
  }
  for (const auto& [depth, inequality] : broken_) node.tableau.add(*inequality, meter);
  return !broken_.empty();
}

bool Relaxer::cut(Node& node, Meter& meter) {
  std::vector<Inequality> found;
  add_broken_cliques(quest_.program.part, values_, found, meter.poll);
  keep_best_cuts(found, values_, meter.poll);
  if (found.empty()) {
    node.tableau.read_inequalities(inequalities_);
    add_parity_cuts(inequalities_, values_, found, meter.poll);
    keep_best_cuts(found, values_, meter.poll);
  }
  if (found.empty()) return false;
  node.cuts = std::make_shared<Cuts>(Cuts{std::move(found), std::move(node.cuts)});
  for (const Inequality& cut : node.cuts->inequalities) node.tableau.add(cut, meter);
  return true;
}

void Relaxer::record_leaf(const Tableau& tableau, Meter& meter) {
  for (int variable = 0; variable < values_.size(); ++variable) {
    values_[variable] = tableau.settings()[variable] == Setting::on ? 1 : 0;
  }
  record_if_whole(meter);
}

void Relaxer::record_if_whole(Meter& meter) {
  const Program& program = quest_.program;
  const std::span<const double> options = std::span(values_).first(program.part.size());
  if (std::any_of(options.begin(), options.end(), [](double x) { return x > 0.1 && x < 0.9; }))
    return;
  std::vector<int> choice;
  for (int option = 0; option < options.size(); ++option) {
    if (options[option] > 0.5) choice.push_back(option);
  }
  if (const auto cost = program.cost_of(choice)) {
    quest_.ledger.record(quest_.part, *cost * program.unit, std::move(choice), meter.run);
  }
}

}  // namespace enprise::branch
