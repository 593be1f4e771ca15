gradekit_library(policy USES result roster LINKS ${LIB_re2} LINKS_SHARED ${LIB_cctz})
