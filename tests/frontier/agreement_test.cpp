#include "support/agreement.hpp"

#include <gtest/gtest.h>

namespace enprise::testing {
namespace {

TEST(Frontier, AgreesWithTheReference) { expect_agreement("frontier", Recipe{}, 500); }

}  // namespace
}  // namespace enprise::testing
