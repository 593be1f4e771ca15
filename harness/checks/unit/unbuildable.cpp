#include "harness/checks/unit/unbuildable.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>

#include "harness/source/definitions.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr std::string_view declaration =
    "#ifdef __cplusplus\nextern \"C\"\n#endif\n"
    "__attribute__((noreturn)) void gradekit_not_built(int cause);\n#line 1\n";

constexpr std::string_view stand_in = "gradekit_not_built(";

using Body = FunctionBody;

// With lines as the compiler counts them.
std::vector<Body> bodies_of(const std::string& text) {
  const int added =
      text.starts_with(declaration) ? static_cast<int>(std::ranges::count(declaration, '\n')) : 0;
  std::vector<Body> bodies = function_bodies(text);
  for (Body& body : bodies) {
    body.first_line -= added;
    body.last_line -= added;
  }
  return bodies;
}

// None if several share the line, as there is no telling which is at fault.
std::optional<Body> body_at(const std::vector<Body>& bodies, int line) {
  const auto holds_line = [&](const Body& body) { return body.holds(line); };
  if (std::ranges::count_if(bodies, holds_line) != 1) {
    return std::nullopt;
  }
  return *std::ranges::find_if(bodies, holds_line);
}

// Line numbers hold, and so does each directive, as later tests may rely on it.
void replace_body(std::string& text, const Body& body, std::size_t cause) {
  const std::size_t size = body.close - body.open - 1;
  std::string inside = fmt::format("{}{});", stand_in, cause);
  const std::vector<std::string> lines = split(text.substr(body.open + 1, size), '\n');
  bool in_directive = false;
  for (std::size_t i = 1; i < lines.size(); ++i) {
    const std::string& line = lines[i];
    in_directive = in_directive || trim(line).starts_with('#');
    inside += '\n' + (in_directive ? line : "");
    in_directive = in_directive && line.ends_with('\\');
  }
  text.replace(body.open + 1, size, inside);
}

}  // namespace

bool set_aside_unbuildable(TestSuite& suite, const std::vector<TracedError>& errors,
                           std::vector<Diagnostic>& causes) {
  if (errors.empty()) {
    return false;
  }
  std::map<std::string, std::vector<Body>> bodies_in;
  for (const auto& [name, text] : suite.files) {
    if (name.starts_with(test_folder)) {
      bodies_in[name] = bodies_of(text);
    }
  }
  std::map<std::string, std::map<std::size_t, std::pair<Body, Diagnostic>>> broken;
  const auto blame = [&](const TracedError& error) {
    return std::ranges::any_of(error.places, [&](const Location& place) {
      const auto body = body_at(bodies_in[place.file], place.line);
      // One that has been emptied is at fault in its head, which stays.
      if (body && suite.files[place.file].compare(body->open + 1, stand_in.size(), stand_in) == 0) {
        return false;
      }
      if (body) {
        broken[place.file].try_emplace(body->open, *body, error.diagnostic);
      }
      return body.has_value();
    });
  };
  if (!std::ranges::all_of(errors, blame)) {
    return false;
  }
  for (const auto& [name, bodies] : broken) {
    std::string& text = suite.files[name];
    for (auto last = bodies.rbegin(); last != bodies.rend(); ++last) {
      replace_body(text, last->second.first, causes.size());
      causes.push_back(last->second.second);
    }
    if (!text.starts_with(declaration)) {
      text.insert(0, declaration);
    }
  }
  return true;
}

}  // namespace gradekit
