gradekit_library(util IN_JUDGES APART LINKS ${LIB_utf8proc} ${LIB_nettle} Threads::Threads)
target_include_directories(gradekit_util PUBLIC ${PROJECT_SOURCE_DIR} ../include)
gradekit_embed_icu(gradekit_util)
gradekit_embed_fmt(fmt_library.cpp)
