#include "stack.hpp"

#include <stdexcept>

Stack::Stack(const std::vector<int>& values) {
  for (const int value : values) {
    push(value);
  }
}

Stack::~Stack() {
  while (m_top != nullptr) {
    pop();
  }
}

void Stack::push(int value) {
  m_top = new Node{value, m_top};
}

int Stack::pop() {
  if (m_top == nullptr) {
    throw std::out_of_range("the stack is empty");
  }
  const Node top = *m_top;
  delete m_top;
  m_top = top.below;
  return top.value;
}

int Stack::size() const {
  int count = 0;
  for (const Node* node = m_top; node != nullptr; node = node->below) {
    ++count;
  }
  return count;
}
