gradekit_library(judge IN_JUDGES USES sandbox LINKS GTest::gtest rapidcheck)
