add_subdirectory(io)
add_subdirectory(unit)
add_subdirectory(calls)

gradekit_library(checks USES io unit calls)
