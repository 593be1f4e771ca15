#pragma once

#include <utf8proc.h>

#include <cstdlib>
#include <memory>
#include <string>

#include "harness/util/text.hpp"

namespace gradekit {

/// Equal for two names of one team: only case and surrounding spaces are ignored, since "1-11" and
/// "11-1", or "C++" and "C#", are two teams.
inline std::string team_name(std::string_view text) {
  text = trim(text);
  utf8proc_uint8_t* mapped = nullptr;
  const auto length =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                   static_cast<utf8proc_ssize_t>(text.size()), &mapped,
                   static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD));
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(mapped, std::free);
  return length < 0
             ? to_lower(text)
             : std::string(reinterpret_cast<const char*>(mapped), static_cast<std::size_t>(length));
}

}  // namespace gradekit
