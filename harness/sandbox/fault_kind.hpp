#pragma once

#include <string>

#include "harness/sandbox/fault.hpp"

namespace gradekit {

/// What went wrong, without the particulars. A whole program or test can crash for so many reasons
/// that where it crashed is too little to name a mistake by.
inline std::string kind_of(const Fault& fault) {
  return fault.status == CheckStatus::timed_out ? "" : fault.what.substr(0, fault.what.find(" ("));
}

}  // namespace gradekit
