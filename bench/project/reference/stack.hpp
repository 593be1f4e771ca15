#pragma once

#include <vector>

class Stack {
public:
  explicit Stack(const std::vector<int>& values = {});
  Stack(const Stack&) = delete;
  Stack& operator=(const Stack&) = delete;
  ~Stack();

  void push(int value);
  int pop();
  int size() const;

private:
  struct Node {
    int value;
    Node* below;
  };
  Node* m_top = nullptr;
};
