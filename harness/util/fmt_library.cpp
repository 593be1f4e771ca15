// Debian has no static fmt, and the programs in a handout must need no library. fmt's header-only
// mode would do, but it compiles all of fmt again in every file. So only this file uses that mode.
// It calls fmt's public functions and is compiled with -fno-inline, which leaves a definition of
// each function that they need for the other files to link with.

#define FMT_HEADER_ONLY
#include <fmt/format.h>

#include <locale>

namespace gradekit {

/// Never called.
std::string use_fmt(fmt::string_view format, fmt::format_args values) {
  fmt::memory_buffer buffer;
  fmt::vformat_to(fmt::appender(buffer), format, values);
  fmt::vprint(format, values);
  fmt::vprint(stderr, format, values);
  fmt::report_system_error(0, fmt::vsystem_error(0, format, values).what());
  return fmt::vformat(format, values) + fmt::vformat(std::locale(), format, values);
}

}  // namespace gradekit
