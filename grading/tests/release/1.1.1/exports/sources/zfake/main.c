#include <stdio.h>

#include "digits.h"

int main(void) {
  int n = 0;
  printf("Number: ");
  fflush(stdout);
  if (scanf("%d", &n) == 1) {
    printf("%d\n", digit_sum(n));
  }
  return 0;
}
