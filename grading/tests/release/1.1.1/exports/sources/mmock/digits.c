#include "digits.h"

#include <stdlib.h>
#include <string.h>

int digit_sum(int n) {
  int unused;
  int *sum = calloc(1, sizeof(int));
  for (; n > 0; n /= 10) *sum += n % 10;
  return   *sum;
}
