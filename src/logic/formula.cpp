// The routes to a square form a tree, with the condition nearest the square at the root. Along a
// line, one square's tree holds the previous square's, so with shared gates a line that pieces may
// block costs two gates a square.
#include "logic/formula.hpp"

#include <algorithm>
#include <utility>

#include "logic/lines.hpp"
#include "model/routes.hpp"

namespace enprise::logic {
namespace {

constexpr std::array both_colours{Colour::white, Colour::black};

/// An attack arrives if one of `sources` holds, or a branch's condition and its subtree do.
struct RouteTree {
  Literals sources;
  Literal condition{};  ///< on the way here from its parent
  std::vector<RouteTree> branches;
};

class FormulaBuilder {
 public:
  FormulaBuilder(const Rules& rules, std::size_t most_bytes, const Poll& poll)
      : rules_(rules),
        geometry_(rules.geometry),
        poll_(poll),
        formula_{.logic = Logic(most_bytes, poll), .maximises = rules.maximises()},
        routes_left_(most_bytes) {}

  Formula build() {
    const std::size_t squares = geometry_.size();
    logic().charge(squares * (4 * sizeof(RouteTree) + 64 * (rules_.kinds.size() + 1)));
    trees_.resize(4 * squares);
    list_picks();
    add_families();
    add_routes();
    rivals_.resize(formula_.picks.size() + 1);
    for (int square = 0; square < geometry_.size(); ++square) judge(square);
    for (Literal pick = 1; pick < rivals_.size(); ++pick) {
      Literals& rivals = rivals_[pick];
      std::sort(rivals.begin(), rivals.end());
      rivals.erase(std::unique(rivals.begin(), rivals.end()), rivals.end());
      for (const Literal rival : rivals) logic().require({-pick, -rival});
    }
    add_numbers();
    return std::move(formula_);
  }

 private:
  Logic& logic() { return formula_.logic; }
  const Kind& kind_of(Literal pick) const { return rules_.kinds[formula_.picks[pick - 1].kind]; }
  bool is_pick(Literal literal) const { return literal > 0 && literal <= formula_.picks.size(); }
  RouteTree& tree(int square, Colour colour, bool is_new) {
    return trees_[4 * square + (colour == Colour::white ? 0 : 2) + (is_new ? 1 : 0)];
  }

  void list_picks() {
    for (int square = 0; square < geometry_.size(); ++square) {
      poll_(100);
      Literals& here = picks_at_.emplace_back();
      for (int kind = 0; kind < rules_.kinds.size(); ++kind) {
        if (!rules_.admits(kind, geometry_.square(square))) continue;
        formula_.picks.push_back({kind, square});
        here.push_back(logic().fresh());
      }
    }
    occupied_.resize(geometry_.size());
  }

  Literal occupied(Square square) {
    const int index = geometry_.index(square);
    if (occupied_[index] == 0) occupied_[index] = logic().any(picks_at_[index]);
    return occupied_[index];
  }

  void add_family(Family family) {
    std::erase_if(family, [](const Literals& group) { return group.size() < 2; });
    if (family.empty()) return;
    logic().charge(formula_.picks.size() * 3 * sizeof(Literal));
    std::vector<int>& group_of = groups_.emplace_back(formula_.picks.size() + 1, -1);
    for (int group = 0; group < family.size(); ++group) {
      for (const Literal pick : family[group]) group_of[pick] = group;
    }
    formula_.families.push_back(std::move(family));
  }

  void add_families() {
    for (const Ray& ray : exclusive_rays(rules_)) {
      Family family;
      for (const std::vector<Square>& stretch : stretches(rules_, ray, poll_)) {
        Literals& group = family.emplace_back();
        for (const Square square : stretch) {
          poll_(50);
          for (const Literal pick : picks_at_[geometry_.index(square)]) {
            if (excludes_along(rules_, kind_of(pick), ray)) group.push_back(pick);
          }
        }
      }
      add_family(std::move(family));
    }
    add_family(picks_at_);
  }

  bool share_a_group(Literal a, Literal b) const {
    return std::any_of(groups_.begin(), groups_.end(), [&](const std::vector<int>& group_of) {
      return group_of[a] >= 0 && group_of[a] == group_of[b];
    });
  }

  void add_routes() {
    const bool bare = rules_.board.pieces().empty() && rules_.board.squares(Cell::enemy).empty();
    for (Literal pick = 1; is_pick(pick); ++pick) {
      for (const Ray& ray : kind_of(pick).rays) {
        const bool in_family =
            std::all_of(rules_.kinds.begin(), rules_.kinds.end(),
                        [&](const Kind& kind) { return excludes_along(rules_, kind, ray); });
        if (in_family && bare && !rules_.has_targets()) continue;
        add_routes(pick, kind_of(pick).colour, geometry_.square(formula_.picks[pick - 1].square),
                   ray, in_family);
      }
    }
    for (const PieceGroup& group : rules_.board.pieces()) {
      for (const Ray& ray : rays_of(group.piece, group.colour)) {
        group.squares.for_each(
            [&](Square from) { add_routes(yes, group.colour, from, ray, false); });
      }
    }
  }

  /// With `in_family`, the ray's attacks on new pieces are ruled out already.
  void add_routes(Literal source, Colour colour, Square from, const Ray& ray, bool in_family) {
    const bool harmless = blocking_is_harmless(rules_, ray, colour);
    const bool covers = rules_.has_targets() && colour == Colour::white;
    const bool may_offend = rules_.forbids_attack(colour, Colour::white) ||
                            rules_.forbids_attack(colour, Colour::black);
    for_each_route(rules_, ray, from, [&](const Route& route) {
      const std::size_t work = 1 + (harmless ? 0 : route.clear.size());
      if (work > routes_left_) throw TooLarge{};
      routes_left_ -= work;
      poll_(static_cast<std::int64_t>(work) * 15);
      const int to = geometry_.index(route.to);
      const bool has_victim =
          picks_at_[to].empty() ? rules_.obstacle(route.to) == Obstacle::piece : !in_family;
      if (!(may_offend && has_victim) && !(covers && rules_.is_target(route.to))) return;
      RouteTree* node = &tree(to, colour, source != yes);
      if (route.screen) node = &branch(*node, occupied(*route.screen));
      for (std::size_t i = harmless ? 0 : route.clear.size(); i-- > 0;) {
        node = &branch(*node, -occupied(route.clear[i]));
      }
      logic().charge(2 * sizeof(Literal));
      node->sources.push_back(source);
    });
  }

  RouteTree& branch(RouteTree& node, Literal condition) {
    if (condition == yes) return node;
    for (RouteTree& subtree : node.branches) {
      if (subtree.condition == condition) return subtree;
    }
    logic().charge(2 * sizeof(RouteTree));
    return node.branches.emplace_back(RouteTree{.condition = condition});
  }

  /// The attack arrives exactly when one of these holds.
  Literals ways(RouteTree node) {
    poll_(200);
    for (RouteTree& subtree : node.branches) {
      const Literal condition = subtree.condition;
      node.sources.push_back(logic().all({condition, logic().any(ways(std::move(subtree)))}));
    }
    return std::move(node.sources);
  }

  void judge(int index) {
    const Square square = geometry_.square(index);
    const bool holds_piece = rules_.obstacle(square) == Obstacle::piece;
    Literals covering;
    for (const Colour colour : both_colours) {
      for (const bool is_new : {false, true}) {
        const Literals attacks = ways(std::move(tree(index, colour, is_new)));
        if (colour == Colour::white)
          covering.insert(covering.end(), attacks.begin(), attacks.end());
        if (holds_piece && is_new && rules_.forbids_attack(colour, rules_.colour_at(square))) {
          for (const Literal attack : attacks) logic().require({-attack});
        }
        for (const Literal victim : picks_at_[index]) {
          if (rules_.forbids_attack(colour, kind_of(victim).colour)) forbid(victim, attacks);
        }
      }
    }
    if (!rules_.has_targets() || !rules_.is_target(square)) return;
    if (!rules_.problem.total) {
      covering.insert(covering.end(), picks_at_[index].begin(), picks_at_[index].end());
      if (holds_piece && rules_.colour_at(square) == Colour::white) covering.push_back(yes);
    }
    if (rules_.question == Question::cover) {
      logic().require(std::move(covering));
    } else if (rules_.weight(square) > 0) {
      add_term(rules_.weight(square), logic().any(std::move(covering)));
    }
  }

  /// Conflicts between two picks wait in `rivals_`, since most are found from both ends.
  void forbid(Literal victim, const Literals& attacks) {
    for (const Literal attack : attacks) {
      logic().charge(sizeof(Literal));
      if (!is_pick(attack)) {
        logic().require({-victim, -attack});
      } else if (!share_a_group(victim, attack)) {
        rivals_[std::min(victim, attack)].push_back(std::max(victim, attack));
      }
    }
  }

  void add_term(Value weight, Literal literal) {
    if (literal == yes) formula_.base += weight;
    if (literal != yes && literal != no && weight > 0) {
      formula_.objective.push_back({weight, literal});
    }
  }

  void add_numbers() {
    const bool peace = rules_.question == Question::peace;
    if (rules_.is_feasibility()) formula_.base = rules_.army_size();
    for (int kind = 0; rules_.has_army && kind < rules_.kinds.size(); ++kind) {
      formula_.quotas.push_back({{}, rules_.kinds[kind].quota});
    }
    // White pieces and absent black ones add up to the black candidates when the armies are equal.
    Quota equal_armies{};
    for (Literal pick = 1; is_pick(pick); ++pick) {
      const auto [kind, square] = formula_.picks[pick - 1];
      if (rules_.has_army) formula_.quotas[kind].literals.push_back(pick);
      if (peace) {
        equal_armies.literals.push_back(kind == 0 ? pick : -pick);
        equal_armies.total += kind;
        if (kind == 0) add_term(1, pick);
      } else if (rules_.question != Question::best && !rules_.is_feasibility()) {
        add_term(rules_.weight(geometry_.square(square)), pick);
      }
    }
    if (peace) formula_.quotas.push_back(std::move(equal_armies));
  }

  const Rules& rules_;
  const Geometry& geometry_;
  const Poll& poll_;
  Formula formula_;
  std::size_t routes_left_;
  std::vector<Literals> picks_at_;
  Literals occupied_;                     // 0 until it is needed
  std::vector<std::vector<int>> groups_;  // for each family, each pick's group or -1
  std::vector<RouteTree> trees_;
  std::vector<Literals> rivals_;
};

}  // namespace

Literal Formula::literal_of(Pick pick) const {
  const auto before = [](Pick a, Pick b) {
    return std::pair(a.square, a.kind) < std::pair(b.square, b.kind);
  };
  const auto found = std::lower_bound(picks.begin(), picks.end(), pick, before);
  return found != picks.end() && *found == pick ? static_cast<int>(found - picks.begin()) + 1 : no;
}

Formula build_formula(const Rules& rules, std::size_t most_bytes, const Poll& poll) {
  return FormulaBuilder(rules, most_bytes, poll).build();
}

}  // namespace enprise::logic
