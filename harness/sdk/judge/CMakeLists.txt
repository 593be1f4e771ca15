gradekit_library(judge IN_JUDGES APART USES sandbox LINKS GTest::gtest rapidcheck)
