#include "Stack.hpp"

#include <cstdio>
#include <stdexcept>

int Stack::capacity() const {
  return 100;
}

void Stack::push(int value) {
  m_values.push_back(value);
}

int Stack::pop() {
  if (m_values.empty()) {
    throw std::out_of_range("empty");
  }
  const int top = m_values.back();
  m_values.pop_back();
  return top;
}

int Stack::size() const {
  return static_cast<int>(m_values.size());
}

void Stack::summarize(Summary& summary) const {
  summary = {size(), "stack"};
}

int Stack::ask() {
  std::puts("How many?");
  int count = 0;
  return std::scanf("%d", &count) == 1 ? count : -1;
}

int sum(const std::vector<int>& values) {
  int total = 0;
  for (const int value : values) {
    total += value;
  }
  return total;
}
