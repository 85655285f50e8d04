#include <gtest/gtest.h>

#include "support/agreement.hpp"

namespace enprise::testing {
namespace {

TEST(Search, AgreesWithTheReference) { expect_agreement("search", Recipe{}, 600); }

TEST(Search, AgreesWhenTheTreeIsSplitAmongThreads) {
  expect_agreement("search", Recipe{.least_side = 3, .most_placements = 70000}, 20);
}

}  // namespace
}  // namespace enprise::testing
