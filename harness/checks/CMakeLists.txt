add_subdirectory(by_hand)
add_subdirectory(memory)
add_subdirectory(io)
add_subdirectory(command)
add_subdirectory(generated)
add_subdirectory(cost)
add_subdirectory(unit)
add_subdirectory(student_tests)
add_subdirectory(forbidden)
add_subdirectory(code)
add_subdirectory(calls)

gradekit_library(checks USES by_hand memory io command generated cost unit student_tests forbidden
                 code calls)
