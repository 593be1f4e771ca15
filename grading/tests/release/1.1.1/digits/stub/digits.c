#include "digits.h"

int digit_sum(int n) { return -n; }
