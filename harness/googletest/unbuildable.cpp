#include "harness/googletest/unbuildable.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "harness/build/lexing.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr std::string_view declaration =
    "extern \"C\" [[noreturn]] void gradekit_not_built(int cause);\n#line 1\n";

// The offsets of a function's outer braces.
struct Body {
  std::size_t open = 0;
  std::size_t close = 0;

  bool operator<(const Body& other) const { return open < other.open; }
};

bool ends_function_head(std::string_view before) {
  before = trim(before);
  for (const std::string_view word : {"final", "override", "noexcept", "const"}) {
    if (before.ends_with(word)) {
      before = trim(before.substr(0, before.size() - word.size()));
    }
  }
  return before.ends_with(')');
}

// Looks into namespaces and classes, but not into functions, so a lambda is part of its test.
std::vector<Body> function_bodies(const std::string& code) {
  std::vector<Body> bodies;
  int depth = 0;
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (code[at] == '{' && depth > 0) {
      ++depth;
    } else if (code[at] == '{' && ends_function_head(std::string_view(code).substr(0, at))) {
      depth = 1;
      bodies.push_back({at, at});
    } else if (code[at] == '}' && depth > 0 && --depth == 0) {
      bodies.back().close = at;
    }
  }
  std::erase_if(bodies, [](const Body& body) { return body.close == body.open; });
  return bodies;
}

// None if several share the line, as there is no telling which is at fault.
std::optional<Body> body_at(const std::string& text, int line) {
  const std::string code = bare_code(text);
  const int wanted = line + (text.starts_with(declaration) ? 2 : 0);
  int reached = 1;
  auto counted = code.begin();
  const auto line_of = [&](std::size_t offset) {
    const auto end = code.begin() + static_cast<std::ptrdiff_t>(offset);
    return reached += static_cast<int>(std::count(std::exchange(counted, end), end, '\n'));
  };
  std::vector<Body> found;
  for (const Body& body : function_bodies(code)) {
    const int first = line_of(body.open);
    if (const int last = line_of(body.close); first <= wanted && wanted <= last) {
      found.push_back(body);
    }
  }
  return found.size() == 1 ? std::optional(found.front()) : std::nullopt;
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
  std::map<std::string, std::map<Body, Diagnostic>> broken;
  const auto blame = [&](const TracedError& error) {
    return std::ranges::any_of(error.places, [&](const Location& place) {
      const auto file = suite.files.find(place.file);
      const auto body = file != suite.files.end() && place.file.starts_with(test_folder)
                            ? body_at(file->second, place.line)
                            : std::nullopt;
      if (body) {
        broken[place.file].emplace(*body, error.diagnostic);
      }
      return body.has_value();
    });
  };
  if (errors.empty() || !std::ranges::all_of(errors, blame)) {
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
