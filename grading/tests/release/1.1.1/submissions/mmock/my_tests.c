#include "digits.h"

int main(void) { return digit_sum(10) != 1; }
