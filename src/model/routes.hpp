#pragma once

#include <optional>
#include <span>
#include <vector>

#include "model/rules.hpp"

namespace enprise {

/// One way in which an attack can come about, in terms of the new pieces. The piece attacks `to`
/// exactly when one of its routes there holds.
struct Route {
  Square to;
  std::span<const Square> clear;  ///< free squares that must stay empty
  std::optional<Square> screen;   ///< a free square that must be occupied
};

namespace routes {

/// Visits the routes of a ride that has got as far as `at`.
template <class Visit>
void ride(const Rules& rules, const Ray& ray, Square from, Square at, std::optional<Square> screen,
          std::vector<Square>& clear, Visit& visit) {
  const bool passes_pieces = rules.problem.xray && ray.gait == Gait::plain;
  const std::size_t cleared = clear.size();
  for (int leaps = 1; ray.reaches(leaps); ++leaps) {
    const auto next = rules.geometry.step(at, ray.down, ray.right);
    if (!next || *next == from) break;
    at = *next;
    const Obstacle obstacle = rules.obstacle(at);
    if (obstacle == Obstacle::wall) break;
    visit(Route{at, clear, screen});
    if (passes_pieces || !ray.reaches(leaps + 1)) continue;
    if (obstacle == Obstacle::piece) break;
    if (rules.is_free(at)) clear.push_back(at);
  }
  clear.resize(cleared);
}

template <class Visit>
void hop(const Rules& rules, const Ray& ray, Square from, std::vector<Square>& clear,
         Visit& visit) {
  for (auto at = rules.geometry.step(from, ray.down, ray.right); at && *at != from;
       at = rules.geometry.step(*at, ray.down, ray.right)) {
    const Obstacle obstacle = rules.obstacle(*at);
    if (obstacle == Obstacle::piece) ride(rules, ray, from, *at, std::nullopt, clear, visit);
    if (obstacle != Obstacle::none) return;
    if (!rules.is_free(*at)) continue;
    ride(rules, ray, from, *at, at, clear, visit);
    clear.push_back(*at);
  }
}

}  // namespace routes

/// Calls `visit(const Route&)` for every route of a piece on `from` along `ray`.
template <class Visit>
void for_each_route(const Rules& rules, const Ray& ray, Square from, Visit&& visit) {
  std::vector<Square> clear;
  if (ray.gait == Gait::hop) return routes::hop(rules, ray, from, clear, visit);
  if (ray.gait == Gait::lame && rules.geometry.step(from, ray.down, ray.right)) {
    for (const Square leg : rules.geometry.lame_path(from, ray)) {
      if (leg == from || rules.obstacle(leg) != Obstacle::none) return;
      if (rules.is_free(leg)) clear.push_back(leg);
    }
  }
  routes::ride(rules, ray, from, from, std::nullopt, clear, visit);
}

/// Whether a new piece in the way of this ray of `colour` leaves the outcome as it is: it either
/// breaks the rules by standing there, or carries the attack on itself. If so, the `clear` squares
/// of the ray's routes can be ignored.
inline bool blocking_is_harmless(const Rules& rules, const Ray& ray, Colour colour) {
  if (ray.gait != Gait::plain) return false;
  if (ray.range == 1 || rules.problem.xray) return true;
  const auto carries_on = [&](const Ray& other) {
    return other.gait == Gait::plain && other.down == ray.down && other.right == ray.right &&
           (ray.is_line() ? other.is_line() : other.reaches(ray.range - 1));
  };
  return std::all_of(rules.kinds.begin(), rules.kinds.end(), [&](const Kind& kind) {
    return rules.forbids_attack(colour, kind.colour) ||
           (kind.colour == colour && std::any_of(kind.rays.begin(), kind.rays.end(), carries_on));
  });
}

/// Whether that holds for every ray that matters, fixed pieces' included, so that attacks may be
/// worked out one piece at a time on the board as given.
inline bool is_pairwise(const Rules& rules) {
  const auto harmless = [&](const std::vector<Ray>& rays, Colour colour) {
    return (rules.has_targets() && colour == Colour::black) ||
           std::all_of(rays.begin(), rays.end(),
                       [&](const Ray& ray) { return blocking_is_harmless(rules, ray, colour); });
  };
  const std::vector<PieceGroup>& fixed = rules.board.pieces();
  return std::all_of(rules.kinds.begin(), rules.kinds.end(),
                     [&](const Kind& kind) { return harmless(kind.rays, kind.colour); }) &&
         std::all_of(fixed.begin(), fixed.end(), [&](const PieceGroup& group) {
           return harmless(rays_of(group.piece, group.colour), group.colour);
         });
}

}  // namespace enprise
