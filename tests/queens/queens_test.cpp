#include <gtest/gtest.h>

#include "support/agreement.hpp"

namespace enprise::testing {
namespace {

Recipe queen_like(int least_side, int most_side) {
  return {.questions = {Question::place, Question::pack},
          .pieces = {"Q", "Q", "Q", "amazon", "R", "empress", "=RflBbrB", "=QNN", "=RB2", "=frRfB",
                     "=RAAC", "=QfN2"},
          .cells = "xxxxxxxxxxxx++=*QQNpn",
          .least_side = least_side,
          .most_side = most_side,
          .most_kinds = 1,
          .most_of_a_kind = most_side,
          .plain_board = 45,
          .square_board = 60,
          .wrapped = 30,
          .weighted = 0};
}

TEST(Queens, AgreesWithTheReference) { expect_agreement("queens", queen_like(1, 5), 300); }

TEST(Queens, AgreesWithSearch) {
  Recipe recipe = queen_like(5, 8);
  recipe.most_placements = 0;
  expect_agreement("queens", recipe, 100, "search");
}

TEST(Repair, AgreesWithTheReference) { expect_agreement("repair", queen_like(1, 5), 200); }

}  // namespace
}  // namespace enprise::testing
