add_subdirectory(by_hand)
add_subdirectory(memory)
add_subdirectory(io)
add_subdirectory(generated)
add_subdirectory(unit)
add_subdirectory(forbidden)
add_subdirectory(calls)

gradekit_library(checks USES by_hand memory io generated unit forbidden calls)
