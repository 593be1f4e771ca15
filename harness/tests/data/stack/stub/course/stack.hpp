#pragma once

#include <string>

struct Summary {
  int size = 0;
  std::string label;
};

class Container {
public:
  virtual ~Container() = default;
  virtual int capacity() const { return -1; }
};
