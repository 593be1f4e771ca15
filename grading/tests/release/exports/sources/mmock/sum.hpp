inline int bid() { return 2; }
