#include "harness/compile/macro_trace.hpp"

#include <algorithm>
#include <charconv>

#include "harness/source/lexing.hpp"
#include "harness/toolchain/tool_runner.hpp"

namespace gradekit {
namespace {

// An odd byte is written as in a string: \303, or \".
std::string path_in_mark(std::string_view quoted) {
  std::string path;
  for (std::size_t at = 0; at < quoted.size(); ++at) {
    int byte = static_cast<unsigned char>(quoted[at]);
    if (byte == '\\' && at + 1 < quoted.size()) {
      const std::string_view digits = quoted.substr(++at, 3);
      byte = static_cast<unsigned char>(digits.front());
      const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), byte, 8).ptr;
      at += end == digits.data() ? 0 : static_cast<std::size_t>(end - digits.data()) - 1;
    }
    path += static_cast<char>(byte);
  }
  return fs::path(path).lexically_normal();
}

// It follows the marks with which the preprocessor enters and leaves a file: # 12 "a.h" 2. A #line
// gives neither, so it cannot pass a student's file off as another's.
class TraceReader {
public:
  TraceReader(const std::string& source, const FileSet& files, const FileFilter& own)
      : m_files(files), m_own(own), m_trace{.instructors_files = {source}} {}

  void read(std::string_view line) {
    if (line.starts_with("#define ") || line.starts_with("#undef ")) {
      read_directive(line);
    } else if (const std::size_t open = line.find('"'), close = line.rfind('"');
               line.starts_with("# ") && open < close) {
      const std::string path = path_in_mark(line.substr(open + 1, close - open - 1));
      int number = 0;
      std::from_chars(line.data() + 2, line.data() + open, number);
      if (line.substr(close).starts_with("\" 1")) {
        enter(path);
      } else if (line.substr(close).starts_with("\" 2") && !m_is_students.empty()) {
        leave({m_files.contains(path) ? path : "", number - 1});
      }
    }
  }

  MacroTrace take_trace() { return std::move(m_trace); }

private:
  bool is_within_students() const { return std::ranges::count(m_is_students, true) > 0; }

  void enter(const std::string& path) {
    const bool is_known = m_files.contains(path);
    const bool is_library =
        path.starts_with('/') || path.starts_with('<') || path.starts_with(toolkit_path);
    const bool is_students = is_known ? m_own(path) : !is_library;
    if (is_students && !is_within_students()) {
      m_trace.crossings.push_back({.students_before = m_students_now});
    } else if (is_known && !is_students) {
      m_trace.instructors_files.insert(path);
      if (is_within_students()) {
        m_trace.included_by_student.insert(path);
      }
    }
    m_is_students.push_back(is_students);
  }

  void leave(const Location& place) {
    const bool was_students = m_is_students.back();
    m_is_students.pop_back();
    if (was_students && !is_within_students()) {
      m_trace.crossings.back().end = place;
    }
  }

  void read_directive(std::string_view line) {
    const std::string_view rest = line.substr(line.find(' ') + 1);
    const std::string name(rest.begin(), std::ranges::find_if_not(rest, is_name_character));
    if (!m_is_students.empty() && m_is_students.back()) {
      m_trace.students.emplace(name, line);
      m_students_now[name] = line;
      return;
    }
    m_students_now.erase(name);
    if (line.starts_with("#define ")) {
      m_trace.others.emplace(name, line);
    }
    if (is_within_students()) {
      m_trace.crossings.back().others_within[name] = line;
    }
  }

  const FileSet& m_files;
  const FileFilter& m_own;
  MacroTrace m_trace;
  std::vector<bool> m_is_students;  ///< For each file that is open
  MacroStates m_students_now;
};

}  // namespace

MacroTrace read_macro_trace(std::string_view preprocessed, const std::string& source,
                            const FileSet& files, const FileFilter& own) {
  TraceReader reader(source, files, own);
  for (std::size_t at = preprocessed.find("\n#"); at != std::string_view::npos;) {
    const std::size_t end = preprocessed.find('\n', at + 1);
    reader.read(preprocessed.substr(at + 1, end - at - 1));
    at = preprocessed.find("\n#", end);
  }
  return reader.take_trace();
}

}  // namespace gradekit
