#include <iostream>

int main() {
  int first = 0;
  int second = 0;
  std::cin >> first >> second;
  std::cout << first + second << '\n';
}
