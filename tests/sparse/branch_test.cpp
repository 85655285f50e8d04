#include <gtest/gtest.h>

#include "support/agreement.hpp"

namespace enprise::testing {
namespace {

Recipe with_a_kernel() {
  return {.questions = {Question::cover, Question::best, Question::place, Question::pack},
          .fewest = 0};
}

TEST(Branch, AgreesWithTheReference) { expect_agreement("branch", with_a_kernel(), 500); }

TEST(Branch, AgreesWithSearchWhereItMustCutAndBranch) {
  Recipe recipe = with_a_kernel();
  recipe.pieces = {"K", "Q", "N", "wazir", "amazon", "nightrider", "=WN", "=R2", "=fhNbW", "=FD"};
  recipe.cells = "+++=xx##*";
  recipe.least_side = 4;
  recipe.most_side = 6;
  recipe.most_kinds = 1;
  recipe.plain_board = recipe.square_board = 50;
  recipe.all_targets = 80;
  recipe.most_placements = 0;
  expect_agreement("branch", recipe, 100, "search");
}

}  // namespace
}  // namespace enprise::testing
