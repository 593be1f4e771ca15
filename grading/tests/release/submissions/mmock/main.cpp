#include <cstdio>

int main() {
  int a = 0, b = 0;
  if (std::scanf("%d %d", &a, &b) == 2) {
    std::printf("%d\n", a + (b < 0 ? -b : b));
  }
}
