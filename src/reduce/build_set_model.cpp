#include <algorithm>
#include <utility>

#include "model/routes.hpp"
#include "reduce/set_model.hpp"

namespace enprise {
namespace {

constexpr int none = -1;
/// What an option costs beyond its lists, in list entries.
constexpr std::size_t entries_per_option = 48;

void sort_unique(std::vector<int>& items) {
  std::sort(items.begin(), items.end());
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

class Builder {
 public:
  Builder(const Rules& rules, const Poll& poll)
      : rules_(rules),
        geometry_(rules.geometry),
        poll_(poll),
        kinds_(static_cast<int>(rules.kinds.size())),
        option_at_(static_cast<std::size_t>(geometry_.size()) * kinds_, none),
        target_at_(geometry_.size(), none) {}

  std::optional<SetModel> build(std::size_t most_entries) {
    mark_candidates();
    apply_fixed_pieces();
    list_targets();
    list_options();
    std::size_t entries = model_.options.size() * entries_per_option;
    for (int o = 0; o < model_.options.size(); ++o) {
      entries += link(o);
      if (entries > most_entries) return std::nullopt;
    }
    make_conflicts_mutual();
    for (int k = 0; rules_.has_army && k < kinds_; ++k) {
      model_.quota.push_back(rules_.kinds[k].quota);
    }
    model_.index_targets();
    return std::move(model_);
  }

 private:
  int& option_at(int kind, int square) {
    return option_at_[static_cast<std::size_t>(square) * kinds_ + kind];
  }

  /// Calls `visit(Square, bool certain)` for each square that the piece may attack.
  template <class Visit>
  void for_each_reach(const std::vector<Ray>& rays, Colour colour, Square from, Visit visit) {
    std::int64_t routes = 1;
    for (const Ray& ray : rays) {
      const bool harmless = blocking_is_harmless(rules_, ray, colour);
      for_each_route(rules_, ray, from, [&](const Route& route) {
        ++routes;
        visit(route.to, !route.screen && (harmless || route.clear.empty()));
      });
    }
    poll_(routes * 20);
  }

  /// A relaxation leaves out a conflict that is not certain.
  bool holds_conflict(bool certain) {
    model_.exact = model_.exact && certain;
    return certain;
  }

  /// A relaxation assumes whichever is better of a cover that is not certain.
  bool holds_cover(bool certain) {
    model_.exact = model_.exact && certain;
    return certain || !rules_.problem.fewest;
  }

  bool forbids_any_attack(Colour colour) const {
    return rules_.forbids_attack(colour, Colour::white) ||
           rules_.forbids_attack(colour, Colour::black);
  }

  void mark_candidates() {
    const bool has_rivals =
        !rules_.board.pieces().empty() || !rules_.board.squares(Cell::enemy).empty();
    for (int i = 0; i < geometry_.size(); ++i) {
      const Square square = geometry_.square(i);
      poll_(20);
      if (rules_.has_targets() && rules_.is_target(square)) target_at_[i] = 0;
      for (int k = 0; k < kinds_; ++k) {
        if (rules_.admits(k, square) && !(has_rivals && attacks_a_fixed_rival(k, square))) {
          option_at(k, i) = 0;
        }
      }
    }
  }

  bool attacks_a_fixed_rival(int k, Square from) {
    const Kind& kind = rules_.kinds[k];
    if (!forbids_any_attack(kind.colour)) return false;
    bool attacks = false;
    for_each_reach(kind.rays, kind.colour, from, [&](Square to, bool certain) {
      if (rules_.obstacle(to) == Obstacle::piece &&
          rules_.forbids_attack(kind.colour, rules_.colour_at(to)) && holds_conflict(certain)) {
        attacks = true;
      }
    });
    return attacks;
  }

  void apply_fixed_pieces() {
    std::vector<int> covered;
    for (const PieceGroup& group : rules_.board.pieces()) {
      const std::vector<Ray> rays = rays_of(group.piece, group.colour);
      const bool covers = rules_.has_targets() && group.colour == Colour::white;
      group.squares.for_each([&](Square from) {
        if (covers && !rules_.problem.total) covered.push_back(geometry_.index(from));
        for_each_reach(rays, group.colour, from, [&](Square to, bool certain) {
          const int i = geometry_.index(to);
          if (covers && target_at_[i] != none && holds_cover(certain)) covered.push_back(i);
          for (int k = 0; k < kinds_; ++k) {
            if (option_at(k, i) != none &&
                rules_.forbids_attack(group.colour, rules_.kinds[k].colour) &&
                holds_conflict(certain)) {
              option_at(k, i) = none;
            }
          }
        });
      });
    }
    for (const int i : covered) {
      if (std::exchange(target_at_[i], none) != none) model_.base_value += target_weight(i);
    }
  }

  Value target_weight(int square) const {
    return rules_.question == Question::best ? rules_.weight(geometry_.square(square)) : 0;
  }

  void list_targets() {
    for (int i = 0; i < geometry_.size(); ++i) {
      if (target_at_[i] == none) continue;
      target_at_[i] = static_cast<int>(model_.targets.size());
      model_.targets.push_back({i, target_weight(i), {}});
    }
  }

  void list_options() {
    const bool standing_counts =
        rules_.question != Question::best && rules_.question != Question::peace;
    for (int i = 0; i < geometry_.size(); ++i) {
      poll_(50);
      for (int k = 0; k < kinds_; ++k) {
        if (option_at(k, i) == none) continue;
        option_at(k, i) = static_cast<int>(model_.options.size());
        const Value weight = standing_counts ? rules_.weight(geometry_.square(i)) : 0;
        model_.options.push_back({{{k, i}}, k, 1, weight, {}, {}});
      }
    }
  }

  /// Returns how many entries it made.
  std::size_t link(int o) {
    Option& option = model_.options[o];
    const Pick pick = option.picks[0];
    const Kind& kind = rules_.kinds[pick.kind];
    conflicts_.clear();
    covers_.clear();
    for (int k = 0; k < kinds_; ++k) {
      const int sharer = option_at(k, pick.square);
      if (sharer != none && sharer != o) conflicts_.push_back(sharer);
    }
    if (!rules_.problem.total && target_at_[pick.square] != none) {
      covers_.push_back(target_at_[pick.square]);
    }
    const auto note_attack = [&](Square to, bool certain) {
      const int i = geometry_.index(to);
      if (target_at_[i] != none && holds_cover(certain)) covers_.push_back(target_at_[i]);
      for (int k = 0; k < kinds_; ++k) {
        if (option_at(k, i) != none && rules_.forbids_attack(kind.colour, rules_.kinds[k].colour) &&
            holds_conflict(certain)) {
          conflicts_.push_back(option_at(k, i));
        }
      }
    };
    for_each_reach(kind.rays, kind.colour, geometry_.square(pick.square), note_attack);
    sort_unique(conflicts_);
    sort_unique(covers_);
    option.conflicts = conflicts_;
    option.covers = covers_;
    return conflicts_.size() + 2 * covers_.size();
  }

  void make_conflicts_mutual() {
    std::vector<Option>& options = model_.options;
    std::vector<std::vector<int>> attackers(options.size());
    for (int o = 0; o < options.size(); ++o) {
      poll_(static_cast<std::int64_t>(options[o].conflicts.size()) * 10);
      attackers[o].reserve(options[o].conflicts.size());
      for (const int victim : options[o].conflicts) attackers[victim].push_back(o);
    }
    for (int o = 0; o < options.size(); ++o) {
      std::vector<int>& conflicts = options[o].conflicts;
      if (conflicts == attackers[o]) continue;
      poll_(static_cast<std::int64_t>(conflicts.size()) * 10);
      conflicts.insert(conflicts.end(), attackers[o].begin(), attackers[o].end());
      sort_unique(conflicts);
    }
  }

  const Rules& rules_;
  const Geometry& geometry_;
  const Poll& poll_;
  const int kinds_;
  std::vector<int> option_at_;
  std::vector<int> target_at_;
  std::vector<int> conflicts_;
  std::vector<int> covers_;
  SetModel model_;
};

}  // namespace

std::optional<SetModel> build_set_model(const Rules& rules, std::size_t most_entries,
                                        const Poll& poll) {
  const std::size_t squares = rules.geometry.size();
  const std::size_t kinds = rules.kinds.size();
  if (squares * (kinds + 1) + rules.free_squares() * kinds * entries_per_option > most_entries) {
    return std::nullopt;
  }
  return Builder(rules, poll).build(most_entries);
}

}  // namespace enprise
