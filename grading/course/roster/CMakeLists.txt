gradekit_find_libraries(pugixml)
gradekit_library(roster USES intake calendar LINKS ${LIB_pugixml})
