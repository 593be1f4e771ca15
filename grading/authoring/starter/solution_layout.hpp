#pragma once

#include "grading/authoring/starter/course_folder.hpp"

namespace gradekit {

/// Whether it is in the place where Exercism keeps a solution.
bool is_exercism_solution(const std::string& path);

/// Moves the solution to where a student's files will be, and any starter code into the stub.
void put_solution_in_place(CourseFolder& course);

}  // namespace gradekit
