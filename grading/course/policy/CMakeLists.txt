gradekit_library(policy USES result roster calendar LINKS ${LIB_re2} LINKS_SHARED ${LIB_cctz})
