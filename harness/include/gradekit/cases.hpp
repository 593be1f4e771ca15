#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "gradekit/table.hpp"

namespace gradekit {

namespace detail {
using CaseReader = std::function<void(const Table& entry, bool hidden)>;
void register_cases(std::string name, CaseReader reader);
bool running_hidden_check();
}  // namespace detail

/// The `[[name]]` entries of the assignment's case files. Define one at namespace scope:
///
///   const gradekit::Cases<Example> examples("example", [](const gradekit::Table& entry) {
///     return Example{entry.text("input"), entry.integer("answer")};
///   });
///
/// Every entry is read when the assignment is loaded, so `entry.reject(key, cause)` and unknown
/// keys reach the instructor with file and line before anybody is graded.
template <class Case>
class Cases {
public:
  Cases(const std::string& name, Case (*read)(const Table&)) {
    detail::register_cases(name, [this, read](const Table& entry, bool hidden) {
      m_all.push_back(read(entry));
      if (!hidden) {
        m_public.push_back(m_all.back());
      }
    });
  }
  Cases(const Cases&) = delete;
  Cases& operator=(const Cases&) = delete;

  /// A public check sees the public case files only; a hidden check sees them all.
  const std::vector<Case>& get() const { return detail::running_hidden_check() ? m_all : m_public; }

private:
  std::vector<Case> m_public;
  std::vector<Case> m_all;
};

}  // namespace gradekit
