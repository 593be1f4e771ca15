#pragma once

#include <string>
#include <vector>

#include "harness/util/error.hpp"

namespace gradekit {

using Lines = std::vector<std::string>;

/// The first line of the Error that `action` throws.
template <class Action>
std::string error_of(const Action& action) {
  try {
    action();
  } catch (const Error& error) {
    const std::string message = error.what();
    return message.substr(0, message.find('\n'));
  }
  return "no error";
}

}  // namespace gradekit
