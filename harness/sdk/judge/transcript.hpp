#pragma once

#include <deque>
#include <functional>
#include <map>
#include <string>

#include "gradekit/handle.hpp"
#include "gradekit/program.hpp"

namespace gradekit {

/// The calls of one trial, kept so that a failure can be shown as code.
class Transcript {
public:
  /// Each returns the number of the call, counting from 1.
  int add(const detail::Call& call);
  int add(const Invocation& invocation);

  /// The last `count` calls, and those that made their objects. If `failed_call` is not 0, they end
  /// with that one. Other calls made in bulk are left out.
  std::string show(std::size_t count, int failed_call) const;

  /// What was called last, to start a sentence. Empty if nothing was.
  std::string last_callee() const;

  /// 1 for the first object of this type, then 2.
  int next_ordinal(const char* type) { return ++m_object_counts[type]; }

private:
  struct Line {
    int number = 0;
    const detail::Entry* entry = nullptr;  ///< Null for a run of the program
    detail::ObjectId self;
    detail::ObjectId created;
    std::function<std::string()> arguments;
  };

  static std::string show_line(const Line& line);
  int keep(Line line, std::deque<Line>& lines);

  int m_count = 0;
  std::deque<Line> m_recent;
  std::deque<Line> m_bulk;
  std::deque<Line> m_constructions;
  std::map<std::string, int> m_object_counts;
};

}  // namespace gradekit
