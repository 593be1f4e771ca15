#include "digits.h"

int main(void) { return digit_sum(3) != 3; }
