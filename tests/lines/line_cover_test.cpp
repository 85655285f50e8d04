#include <gtest/gtest.h>

#include "support/agreement.hpp"

namespace enprise::testing {
namespace {

Recipe rider_covers() {
  return {.questions = {Question::cover, Question::best},
          .pieces = {"Q", "Q", "Q", "R", "amazon", "empress", "=RF", "=RNN", "=RfB", "=RAA"},
          .cells = "++++++==*xxx#Qqn",
          .most_kinds = 1,
          .all_targets = 70,
          .weighted = 0,
          .fewest = 0};
}

TEST(LineCover, AgreesWithTheReference) { expect_agreement("line-cover", rider_covers(), 300); }

TEST(LineCover, AgreesWithSearchOnLargerBoards) {
  Recipe recipe = rider_covers();
  recipe.pieces = {"Q", "Q", "amazon"};
  recipe.cells = "++++++=xxQ";
  recipe.least_side = 6;
  recipe.most_side = 9;
  recipe.most_placements = 0;
  recipe.shaded = 0;
  expect_agreement("line-cover", recipe, 12, "search");
}

}  // namespace
}  // namespace enprise::testing
