#include "harness/util/error.hpp"

#include <cerrno>
#include <system_error>

namespace gradekit {

void throw_system_error(const std::string& action) {
  throw Error("{}: {}", action, std::generic_category().message(errno));
}

}  // namespace gradekit
