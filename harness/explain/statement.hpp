#pragma once

// Which variables a statement names. This goes by the text, so it only chooses what to show.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "harness/explain/scope.hpp"

namespace gradekit {

/// A simple statement, the head of an `if` or a `while`, or one part of the head of a `for`.
struct Statement {
  struct Token {
    std::string text;
    std::size_t offset = 0;
  };
  std::vector<Token> tokens;  ///< Without literals
  bool is_cpp = false;
  bool is_in_head = false;  ///< It is within the brackets of a `for`

  /// Empty outside the statement.
  const std::string& at(std::size_t index) const;
  bool has(std::string_view text) const;
  /// Whether it names a function of <string.h>, or another that reads or writes C strings.
  bool handles_strings() const;
  /// The first word, other than `else` and `std::`.
  const std::string& keyword() const;
  /// A brace, or the head of a function, whose parameters are not stored yet as it is reached.
  bool is_bare() const { return tokens.size() < 2 || tokens.back().text == "{"; }
  /// How many of &&, || and ? start at or before this offset.
  std::size_t branches_up_to(std::size_t offset) const;
};

/// A variable as a statement names it, with as many of its indexes and members as can be followed.
struct Use {
  std::string text;  ///< With the values of its indexes: "price[4]"
  DataObject object;
  bool is_whole = true;  ///< No index or member is left that could not be followed
  bool is_read = false;  ///< Surely, and with the value that it had before the statement
  std::size_t offset = 0;
  std::optional<DataObject> pointer;  ///< The last that was followed to get to it
};

/// When the values of a statement are shown.
enum class Moment {
  test,
  crash,
  overrun,  ///< A crash outside the bounds of some memory, to which any pointer may have led
};

std::vector<Use> uses_in(const Statement& statement, const VariableScope& scope);

/// "k = 4, price has 4 elements". Empty if no value is known.
std::string values_in(const Statement& statement, const VariableScope& scope,
                      Moment moment = Moment::test, bool with_unset = true);

/// The statements of a submission's files, which must outlive it.
class Statements {
public:
  Statements(const FileSet& sources, bool is_cpp) : m_sources(sources), m_is_cpp(is_cpp) {}

  /// The same object for every site of a statement.
  const Statement& at(const Trace::Site& site);
  std::size_t offset_of(const Trace::Site& site);

private:
  struct File {
    std::vector<std::size_t> line_starts;
    std::map<std::size_t, Statement> statements;  // By the offset just past their end
  };
  const File& file(const std::string& name);

  const FileSet& m_sources;
  bool m_is_cpp;
  std::map<std::string, File> m_files;
};

}  // namespace gradekit
