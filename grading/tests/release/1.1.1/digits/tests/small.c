#include "digits.h"

int main(void) { return digit_sum(7) != 7; }
