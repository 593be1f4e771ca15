gradekit_find_libraries(pugixml)
gradekit_library(roster USES intake LINKS ${LIB_pugixml})
