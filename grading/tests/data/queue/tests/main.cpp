#include <gtest/gtest.h>

#include "setting.h"

class Setting : public testing::Environment {
  void SetUp() override { environment_is_ready = true; }
};

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  testing::AddGlobalTestEnvironment(new Setting);
  testing::GTEST_FLAG(filter) = "Nothing.*";
  return RUN_ALL_TESTS();
}
