#include "queue.h"

#include <cassert>
#include <cstdlib>

void Queue::push(int value, Listener* listener) {
  m_values[m_end++] = value;
  if (listener != nullptr) {
    listener->added(value);
  }
}

int Queue::pop() {
  assert(m_first < m_end);
  return m_values[m_first++];
}

int Queue::size() const {
  return m_end - m_first;
}
