#pragma once

struct Listener {
  virtual ~Listener() = default;
  virtual void added(int value) = 0;
};

class Queue {
public:
  void push(int value, Listener* listener = nullptr);
  int pop();
  int size() const;
  int peek() const { return m_values[m_first]; }

private:
  int m_values[128] = {};
  int m_first = 0;
  int m_end = 0;
};
