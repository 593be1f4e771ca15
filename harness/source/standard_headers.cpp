#include "harness/source/standard_headers.hpp"

#include "harness/util/named_files.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// Each is NAME.h in C, and cNAME too in C++.
constexpr std::string_view c_headers =
    " assert complex ctype errno fenv float inttypes iso646 limits locale math setjmp signal"
    " stdalign stdarg stdbool stddef stdint stdio stdlib string tgmath time uchar wchar wctype ";

constexpr std::string_view cpp_headers =
    " algorithm any array atomic barrier bit bitset charconv chrono codecvt compare complex"
    " concepts condition_variable coroutine deque exception execution expected filesystem format"
    " forward_list fstream functional future initializer_list iomanip ios iosfwd iostream istream"
    " iterator latch limits list locale map memory memory_resource mutex new numbers numeric"
    " optional ostream print queue random ranges ratio regex scoped_allocator semaphore set"
    " shared_mutex source_location span sstream stack stdexcept stop_token streambuf string"
    " string_view syncstream system_error thread tuple type_traits typeindex typeinfo"
    " unordered_map unordered_set utility valarray variant vector version bits/stdc++.h ";

bool is_among(std::string_view names, std::string_view name) {
  return !contains(name, " ") && contains(names, ' ' + std::string(name) + ' ');
}

}  // namespace

std::string c_spelling_of(std::string_view header) {
  return header.starts_with('c') && is_among(c_headers, header.substr(1))
             ? std::string(header.substr(1)) + ".h"
             : std::string(header);
}

bool is_standard_header(std::string_view name) {
  const std::string in_c = c_spelling_of(name);
  return is_among(cpp_headers, name) ||
         (in_c.ends_with(".h") && is_among(c_headers, in_c.substr(0, in_c.size() - 2)));
}

bool is_system_header(const std::string& name) {
  std::error_code error;
  return is_standard_header(name) ||
         (stays_inside(name) && (fs::is_regular_file("/usr/include/" + name, error) ||
                                 fs::is_regular_file("/usr/local/include/" + name, error)));
}

}  // namespace gradekit
