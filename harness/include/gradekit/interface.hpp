#pragma once

// An assignment's interface file lists what the checks may call in a submission:
//
//   #include <gradekit/interface.hpp>
//   #include "course/shapes.hpp"  // any types that the signatures use
//
//   GRADEKIT_CLASS(Stack)
//   GRADEKIT_CONSTRUCTOR(Stack)
//   GRADEKIT_CONSTRUCTOR(Stack, int capacity)
//   GRADEKIT_COPYABLE(Stack)
//   GRADEKIT_METHOD(push, void(int value))
//   GRADEKIT_METHOD(equals, bool(const Stack& other))
//   GRADEKIT_STATIC(limit, int())
//   GRADEKIT_END
//   GRADEKIT_FUNCTION(reverse, std::string(const std::string& text))
//   GRADEKIT_FACT(stack_is_container, std::is_base_of_v<Container, Stack>)
//
// In the judge, the file defines the typed handles `student::Stack` and `student::reverse`. It is
// compiled again after the student's headers, with GRADEKIT_ADAPTER defined, to serve them.
// An entry that does not compile there is missing, and costs only the checks that call it.
//
// - A parameter of a listed class passes the student's own object; any other crosses by value, and
//   a non-const reference is copied back. A constructor's arguments outlive the object.
// - The _AS forms give another name to an overload, an operator or a template:
//   GRADEKIT_CLASS_AS(IntList, List<int>), GRADEKIT_METHOD_AS(at, operator[], int(int)),
//   GRADEKIT_FUNCTION_AS(sum, total<int>, int(std::vector<int>)).
// - The target of GRADEKIT_FUNCTION_AS may be a template of your own under
//   `#ifdef GRADEKIT_ADAPTER`, to walk pointers or to make many calls in one. Keep it in a
//   namespace, and remember that students get this file.

#ifdef GRADEKIT_ADAPTER
#include "gradekit/adapter.hpp"
#elif !defined(GRADEKIT_CODEC)
#include "gradekit/handle.hpp"
#endif

#define GRADEKIT_CLASS(name) GRADEKIT_CLASS_AS(name, name)
#define GRADEKIT_METHOD(name, ...) GRADEKIT_METHOD_AS(name, name, __VA_ARGS__)
#define GRADEKIT_FUNCTION(name, ...) GRADEKIT_FUNCTION_AS(name, name, __VA_ARGS__)
