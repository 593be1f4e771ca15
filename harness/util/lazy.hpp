#pragma once

#include <mutex>
#include <optional>

namespace gradekit {

/// Made on first use, by one thread. If making it throws, the next user tries again.
template <class Value>
class Lazy {
public:
  template <class Make>
  const Value& get(const Make& make) const {
    const std::lock_guard lock(m_mutex);
    if (!m_value) {
      m_value.emplace(make());
    }
    return *m_value;
  }

private:
  mutable std::mutex m_mutex;
  mutable std::optional<Value> m_value;
};

}  // namespace gradekit
