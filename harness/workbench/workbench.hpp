#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <typeindex>

#include "harness/workbench/build_environment.hpp"

namespace gradekit {

/// One submission's files, and what has been built from them. Each thing is built when a kind of
/// check first asks for it, and only once. Threads may share it.
class Workbench {
public:
  Workbench(const BuildEnvironment& environment, FileSet files)
      : m_environment(environment), m_files(std::move(files)) {}

  const BuildEnvironment& environment() const { return m_environment; }
  const FileSet& files() const { return m_files; }

  /// The submission as one program, which runs its own main or serves the judge's calls.
  const Build& program() const {
    return once<Build>("", [this] { return m_environment.build(m_files); });
  }

  /// A program to run, by the name that read_program_key gives.
  const Build& program(const std::string& name) const;

  /// The same files but for `strays`, built and run another way.
  const Workbench& in_variant(const Variant& variant, const std::set<std::string>& strays) const;

  /// The same files with these sanitizers, unless others were chosen on the way here. So those of a
  /// check come before those of its suite or program.
  const Workbench& with_sanitizers(const std::optional<Sanitizers>& sanitizers) const;

  /// The value of this type and name, from `make` if this is the first time.
  template <class Value, class Make>
  const Value& once(const std::string& name, const Make& make) const {
    std::unique_lock lock(m_mutex);
    const auto& slot = m_made[{typeid(Value), name}];
    lock.unlock();
    const auto& made = slot.get([&] { return std::make_shared<const Value>(make()); });
    return *static_cast<const Value*>(made.get());
  }

private:
  const BuildEnvironment& m_environment;
  FileSet m_files;
  mutable std::mutex m_mutex;
  mutable std::map<std::pair<std::type_index, std::string>, Lazy<std::shared_ptr<const void>>>
      m_made;
};

}  // namespace gradekit
