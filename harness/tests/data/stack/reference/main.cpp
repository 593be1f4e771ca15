#include <cstdio>

#include "Stack.hpp"

int main() {
  Stack stack;
  for (int value = 0; std::scanf("%d", &value) == 1;) {
    stack.push(value);
  }
  while (stack.size() > 0) {
    std::printf("%d\n", stack.pop());
  }
}
