#include "digits.h"

int main(void) { return digit_sum(1009) != 10; }
