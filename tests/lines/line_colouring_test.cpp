#include <gtest/gtest.h>

#include "support/agreement.hpp"

namespace enprise::testing {
namespace {

Recipe standoffs() {
  return {.questions = {Question::peace, Question::best},
          .most_kinds = 1,
          .all_targets = 70,
          .weighted = 0,
          .independent = 0,
          .fewest = 100};
}

TEST(LineColouring, AgreesWithTheReference) {
  expect_agreement("line-colouring", standoffs(), 400);
}

TEST(LineColouring, AgreesWithSearchOnPeace) {
  Recipe recipe = standoffs();
  recipe.questions = {Question::peace};
  recipe.pieces = {"Q", "Q", "amazon", "empress", "R", "K", "N", "=RF"};
  recipe.least_side = 3;
  recipe.most_side = 5;
  recipe.most_placements = 0;
  expect_agreement("line-colouring", recipe, 40, "search");
}

TEST(LineColouring, AgreesWithSearchOnTheFewestCovered) {
  Recipe recipe = standoffs();
  recipe.questions = {Question::best};
  recipe.least_side = 6;
  recipe.most_side = 10;
  recipe.most_of_a_kind = 3;
  recipe.most_placements = 0;
  expect_agreement("line-colouring", recipe, 30, "search");
}

}  // namespace
}  // namespace enprise::testing
