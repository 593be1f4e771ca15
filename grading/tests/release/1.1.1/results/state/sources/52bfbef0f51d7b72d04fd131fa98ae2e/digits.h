int digit_sum(int n);
