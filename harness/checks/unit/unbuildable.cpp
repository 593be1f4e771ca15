#include "harness/checks/unit/unbuildable.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>

#include "harness/source/lexing.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr std::string_view declaration =
    "#ifdef __cplusplus\nextern \"C\"\n#endif\n"
    "__attribute__((noreturn)) void gradekit_not_built(int cause);\n#line 1\n";

// The offsets of a function's outer braces, and their lines as the compiler counts them.
struct Body {
  std::size_t open = 0;
  std::size_t close = 0;
  int first_line = 0;
  int last_line = 0;

  bool operator<(const Body& other) const { return open < other.open; }
};

bool ends_function_head(std::string_view before) {
  before = trim(before);
  for (const std::string_view word : {"final", "override", "noexcept", "const"}) {
    if (before.ends_with(word)) {
      before = trim(before.substr(0, before.size() - word.size()));
    }
  }
  // doctest's TEST_SUITE("name") opens a namespace. Its name is blank by now.
  return before.ends_with(')') &&
         !trim(before.substr(0, before.rfind('('))).ends_with("TEST_SUITE");
}

// Looks into namespaces and classes, but not into functions, so a lambda is part of its test.
std::vector<Body> function_bodies(const std::string& text) {
  const std::string code = bare_code(text);
  std::vector<Body> bodies;
  int depth = 0;
  int line = 1;
  for (std::size_t at = text.starts_with(declaration) ? declaration.size() : 0; at < code.size();
       ++at) {
    if (code[at] == '\n') {
      ++line;
    } else if (code[at] == '{' && depth > 0) {
      ++depth;
    } else if (code[at] == '{' && ends_function_head(std::string_view(code).substr(0, at))) {
      depth = 1;
      bodies.push_back({at, at, line, line});
    } else if (code[at] == '}' && depth > 0 && --depth == 0) {
      bodies.back().close = at;
      bodies.back().last_line = line;
    }
  }
  std::erase_if(bodies, [](const Body& body) { return body.close == body.open; });
  return bodies;
}

// None if several share the line, as there is no telling which is at fault.
std::optional<Body> body_at(const std::vector<Body>& bodies, int line) {
  const auto holds_line = [&](const Body& body) {
    return body.first_line <= line && line <= body.last_line;
  };
  if (std::ranges::count_if(bodies, holds_line) != 1) {
    return std::nullopt;
  }
  return *std::ranges::find_if(bodies, holds_line);
}

// Line numbers hold, and so does each directive, as later tests may rely on it.
void replace_body(std::string& text, const Body& body, std::size_t cause) {
  const std::size_t size = body.close - body.open - 1;
  std::string inside = fmt::format("gradekit_not_built({});", cause);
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
      bodies_in[name] = function_bodies(text);
    }
  }
  std::map<std::string, std::map<Body, Diagnostic>> broken;
  const auto blame = [&](const TracedError& error) {
    return std::ranges::any_of(error.places, [&](const Location& place) {
      const auto body = body_at(bodies_in[place.file], place.line);
      if (body) {
        broken[place.file].emplace(*body, error.diagnostic);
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
      replace_body(text, last->first, causes.size());
      causes.push_back(last->second);
    }
    if (!text.starts_with(declaration)) {
      text.insert(0, declaration);
    }
  }
  return true;
}

}  // namespace gradekit
