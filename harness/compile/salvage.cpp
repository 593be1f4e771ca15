#include "harness/compile/salvage.hpp"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "harness/source/definitions.hpp"
#include "harness/source/lexing.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr int most_rounds = 8;

struct Rejection {
  std::string& text;  ///< Of its file
  std::size_t at;
  std::string message;
};

// Without a column, that of the line's last character.
std::size_t offset_of(std::string_view text, const CompilerRemark& place) {
  std::size_t start = 0;
  for (int line = 1; line < place.location.line && start < text.size(); ++line) {
    start = std::min(text.find('\n', start), text.size() - 1) + 1;
  }
  const std::size_t size = trim_end(text.substr(start, text.find('\n', start) - start)).size();
  return start + (place.column > 0 ? std::min<std::size_t>(place.column - 1, size)
                                   : std::max<std::size_t>(size, 1) - 1);
}

// An error in a library's template is put at the line that led to it.
std::vector<Rejection> rejections_in(const std::string& log, FileSet& files,
                                     const FileFilter& own) {
  std::vector<Rejection> rejections;
  for (const CompilerMessage& error : read_messages(log)) {
    std::vector<CompilerRemark> places = {error};
    for (auto step = error.approach.rbegin(); step != error.approach.rend(); ++step) {
      places.push_back({*step});
    }
    places.insert(places.end(), error.notes.begin(), error.notes.end());
    const auto place = std::ranges::find_if(places, [&](auto& one) {
      return files.contains(one.location.file) && own(one.location.file);
    });
    if (error.is_error() && place != places.end()) {
      std::string& text = files.at(place->location.file);
      text = without_comments(text);
      rejections.push_back({text, offset_of(text, *place), error.text});
    }
  }
  return rejections;
}

// Offsets and directives stay. Returns whether there was anything else.
bool blank_code(std::string& text, std::size_t from, std::size_t to) {
  bool has_changed = false;
  const auto starts_directive = [&](std::size_t at) {
    return trim(std::string_view(text).substr(at)).starts_with('#');
  };
  bool in_directive = starts_directive(from);
  for (std::size_t at = from; at < to; ++at) {
    if (text[at] == '\n') {
      in_directive = starts_directive(at);
    } else if (!in_directive) {
      has_changed = std::exchange(text[at], ' ') != ' ' || has_changed;
    }
  }
  return has_changed;
}

bool empty_body(const Rejection& error) {
  return std::ranges::any_of(function_bodies(error.text), [&](const FunctionBody& body) {
    return body.open < error.at && error.at <= body.close && body.close < error.text.size() &&
           blank_code(error.text, body.open + 1, body.close);
  });
}

// To cut in place of this would lose the sound code that follows.
bool supply_expected(const Rejection& error, std::set<std::string>& rejected) {
  auto& [text, at, message] = error;
  if (message.starts_with("expected '}'") || message.ends_with("statement at end of input")) {
    // A function that was left open has swallowed those after it.
    if (const auto bodies = function_bodies(text);
        !bodies.empty() && bodies.back().close == text.size()) {
      rejected.merge(functions_named(text.substr(bodies.back().open + 1)));
    }
    text += "\n}";
    return true;
  }
  if (message.starts_with("expected") && contains(message, "';'") &&
      !contains(message, "before ';'")) {
    text.insert(at, ";");
    return true;
  }
  return false;
}

// The directive that is at fault, or else the declaration or statement.
bool cut_out(const Rejection& error, std::set<std::string>& rejected) {
  auto& [text, at, message] = error;
  const std::size_t line = at == 0 ? 0 : text.rfind('\n', at - 1) + 1;
  const std::size_t length = std::min(text.find('\n', line), text.size()) - line;
  if (trim(std::string_view(text).substr(line, length)).starts_with('#')) {
    text.replace(line, length, length, ' ');
    return true;
  }
  const std::string code = bare_code(text);
  const std::size_t start = at == 0 ? 0 : code.find_last_of(";{}", at - 1) + 1;
  std::size_t end = start;
  for (int depth = 0; end < code.size();) {
    const char letter = code[end++];
    depth += letter == '{' ? 1 : letter == '}' ? -1 : 0;
    if (depth <= 0 && (letter == ';' || letter == '}')) {
      end -= depth < 0 && end > at + 1 ? 1 : 0;  // That brace closes the scope around it
      break;
    }
  }
  rejected.merge(functions_named(code.substr(start, end - start)));
  return blank_code(text, start, end);
}

bool leave_out(const std::vector<Rejection>& errors, std::set<std::string>& rejected) {
  if (errors.empty()) {
    return false;
  }
  if (std::ranges::count_if(errors, empty_body) > 0 || supply_expected(errors.front(), rejected)) {
    return true;
  }
  // An error whose place has been cut already was only a consequence.
  return std::ranges::count_if(errors, [&](const Rejection& error) {
           const bool is_gone = trim(error.text.substr(error.at, 1)).empty();
           return (&error == &errors.front() || !is_gone) && cut_out(error, rejected);
         }) > 0;
}

}  // namespace

Salvage salvage(const Compiler& compiler, Source source, const FileFilter& own) {
  const SourceTree& original = *source.tree;
  // Every error is wanted, at the byte where a macro is used and not where it is defined.
  source.last_flags = compiler.toolchain().is_clang ? Arguments{"-ferror-limit=0"}
                                                    : Arguments{"-ftrack-macro-expansion=0",
                                                                "-fdiagnostics-column-unit=byte"};
  Salvage saved;
  ToolResult result;
  std::optional<SourceTree> tree;
  int rounds = 0;
  const auto compile = [&] {
    result = compiler.list_assembly(source);
    return result.succeeded || !result.broken_limit.empty() || ++rounds == most_rounds;
  };
  compile_what_can_be(compile, [&] {
    FileSet files = source.tree->files();
    const bool has_changed = leave_out(rejections_in(result.log, files, own), saved.rejected);
    source.tree = &tree.emplace(std::move(files));
    return has_changed;
  });
  if (result.succeeded) {
    saved.assembly = std::move(result.product);
  } else {
    saved.rejected.merge(functions_named(original.files().at(source.path)));
  }
  return saved;
}

std::string without_function_bodies(std::string_view text) {
  std::string code = bare_code(text);
  for (const FunctionBody& body : function_bodies(code)) {
    // One that never closes may be an #if's doing, and hold the rest of the file.
    const std::size_t size = body.close < code.size() ? body.close - body.open - 1 : 0;
    code.replace(body.open + 1, size, size, ' ');
  }
  return code;
}

bool names_function(std::string_view code, const std::string& name) {
  return std::ranges::any_of(find_mentions(code, name), [&](std::size_t at) {
    return name == "operator" || trim(code.substr(at + name.size())).starts_with('(');
  });
}

std::set<std::string> functions_named(std::string_view text) {
  const std::string code = without_function_bodies(text);
  const std::vector<std::string> words = words_of(code);
  std::set<std::string> names(words.begin(), words.end());
  std::erase_if(names, [&](const std::string& name) { return !names_function(code, name); });
  return names;
}

}  // namespace gradekit
