/* Read before each of a student's files, C89 among them. These attributes would switch the
   sanitizers off, and a poisoned name cannot be used again, however it is spelled out. */
/* clang-format off */
#pragma GCC poison no_sanitize_thread __no_sanitize_thread__
#pragma GCC poison no_sanitize __no_sanitize__ no_sanitize_address __no_sanitize_address__
#pragma GCC poison no_sanitize_undefined __no_sanitize_undefined__
#pragma GCC poison no_address_safety_analysis __no_address_safety_analysis__
#pragma GCC poison disable_sanitizer_instrumentation __disable_sanitizer_instrumentation__
