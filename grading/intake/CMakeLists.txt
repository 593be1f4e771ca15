gradekit_library(intake USES assignment calendar LINKS ${LIB_archive} ${LIB_zstd} ${LIB_lzma}
                 ${LIB_bz2} ${LIB_z} ${LIB_nettle} ${LIB_yaml-cpp} ${LIB_re2})
