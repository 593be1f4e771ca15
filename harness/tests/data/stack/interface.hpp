#pragma once

#include <gradekit/interface.hpp>
#include <vector>

#include "course/stack.hpp"

GRADEKIT_CLASS(Stack)
GRADEKIT_CONSTRUCTOR(Stack)
GRADEKIT_COPYABLE(Stack)
GRADEKIT_METHOD(capacity, int())
GRADEKIT_METHOD(push, void(int value))
GRADEKIT_METHOD(pop, int())
GRADEKIT_METHOD(size, int())
GRADEKIT_METHOD(summarize, void(Summary& summary))
GRADEKIT_STATIC(ask, int())
GRADEKIT_END
GRADEKIT_FUNCTION(sum, int(const std::vector<int>& values))
GRADEKIT_FACT(stack_is_container, std::is_base_of_v<Container, Stack>)
