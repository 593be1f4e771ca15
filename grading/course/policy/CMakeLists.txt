gradekit_library(policy APART USES result roster calendar LINKS ${LIB_re2} LINKS_SHARED ${LIB_cctz})
