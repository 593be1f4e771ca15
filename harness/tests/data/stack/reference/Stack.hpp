#pragma once

#include <vector>

#include "course/stack.hpp"

class Stack final : public Container {
public:
  int capacity() const override;
  void push(int value);
  int pop();
  int size() const;
  void summarize(Summary& summary) const;
  static int ask();

private:
  std::vector<int> m_values;
};

int sum(const std::vector<int>& values);
