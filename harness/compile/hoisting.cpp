#include "harness/compile/hoisting.hpp"

#include <algorithm>

#include "harness/util/text.hpp"

namespace gradekit {
namespace {

struct LibraryHeader {
  std::string_view name;
  int cost;
  std::string_view includes;  ///< Those of this table that it brings with it
  std::string_view declares;  ///< Enough of its names to notice code that relies on it too early
};

constexpr LibraryHeader library_headers[] = {
    {"string", 18, "", "string to_string stoi getline size_t abs swap min max pair move"},
    {"stdexcept", 1, "string", "exception runtime_error logic_error out_of_range invalid_argument"},
    {"ostream", 20, "string", "ostream endl"},
    {"iostream", 4, "ostream", "cin cout cerr istream"},
    {"sstream", 4, "ostream", "stringstream istringstream ostringstream istream"},
    {"fstream", 8, "ostream", "fstream ifstream ofstream istream"},
    {"iomanip", 20, "string", "setw setprecision"},
    {"vector", 6, "", "vector"},
    {"array", 1, "", "array"},
    {"algorithm", 9, "", "sort find count max_element min_element fill all_of any_of ranges"},
    {"random", 25, "string vector", "mt19937 random_device uniform_int_distribution sqrt pow fabs"},
    {"map", 8, "", "map"},
    {"set", 6, "", "set"},
    {"unordered_map", 10, "", "unordered_map"},
    {"functional", 20, "", "function"},
    {"memory", 20, "", "unique_ptr shared_ptr"},
    {"chrono", 15, "", "chrono"},
    {"ranges", 40, "", "ranges views"},
    {"regex", 35, "string", "regex smatch regex_match regex_search regex_replace"},
    {"filesystem", 40, "string", "filesystem"},
    {"bits/stdc++.h", 200, "", "std"},
    {"gtest/gtest.h", 90, "", "TEST"},
    {"gmock/gmock.h", 50, "gtest/gtest.h", "MOCK_METHOD"},
    {"catch2/catch.hpp", 60, "ostream vector", "TEST_CASE"},
    {"catch2/catch_all.hpp", 90, "ostream vector", "TEST_CASE"},
    {"catch2/catch_amalgamated.hpp", 90, "ostream vector", "TEST_CASE"},
    {"catch2/catch_test_macros.hpp", 20, "string", "TEST_CASE"},
};

const LibraryHeader* find_header(std::string_view name) {
  const auto* found = std::ranges::find(library_headers, name, &LibraryHeader::name);
  return found == std::end(library_headers) ? nullptr : found;
}

// Macros that could reach into the library: its switches, and the lower-case names that it uses.
bool could_disturb(const Piece& piece) {
  const std::string name = piece.macro_name();
  return piece.directive == "pragma" ||
         ((piece.directive == "define" || piece.directive == "undef") &&
          (name.starts_with('_') || name.starts_with("GTEST") || name.starts_with("CATCH") ||
           name == "NDEBUG" || to_lower(name) == name));
}

class Walk {
public:
  explicit Walk(const SourceTree& tree) : m_tree(tree) {}

  void enter(const std::string& path, bool conditional) {
    constexpr std::size_t most_files = 200;
    if (!m_entered.insert(path).second) {
      return;
    }
    m_stopped |= m_entered.size() > most_files;
    int depth = conditional ? 1 : 0;
    for (const Piece& piece : m_tree.pieces(path)) {
      depth += piece.directive.starts_with("if") ? 1 : piece.directive == "endif" ? -1 : 0;
      m_stopped |= could_disturb(piece);
      if (m_stopped) {
        return;
      }
      const std::string name = piece.included_name();
      if (piece.directive.empty()) {
        m_code += piece.text;
      } else if (const std::string local = m_tree.resolve(name, path); !local.empty()) {
        enter(local, depth != 0);
      } else if (depth == 0) {
        add(name);
      }
    }
  }

  const HeaderSet& headers() const { return m_headers; }

private:
  void add(const std::string& name) {
    const LibraryHeader* header = find_header(name);
    if (header == nullptr || m_headers.contains(name)) {
      return;
    }
    m_stopped |= std::ranges::any_of(split(header->declares, ' '), [&](const std::string& word) {
      return mentions(m_code, word);
    });
    for (const std::string& inner : split(header->includes, ' ')) {
      add(inner);
    }
    if (!m_stopped) {
      m_headers.insert(name);
    }
  }

  const SourceTree& m_tree;
  std::set<std::string> m_entered;
  std::string m_code;
  HeaderSet m_headers;
  bool m_stopped = false;
};

}  // namespace

HeaderSet hoistable_headers(const SourceTree& tree, const std::string& source) {
  Walk walk(tree);
  walk.enter(source, false);
  return walk.headers();
}

int parse_cost(const HeaderSet& headers) {
  // Whichever comes first brings in the library's foundations.
  constexpr int first_cost = 11;
  int cost = headers.empty() ? 0 : first_cost;
  for (const std::string& name : headers) {
    const LibraryHeader* header = find_header(name);
    cost += header == nullptr ? 0 : header->cost;
  }
  return cost;
}

}  // namespace gradekit
