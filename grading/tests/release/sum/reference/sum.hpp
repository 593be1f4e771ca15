inline int bid() { return 1; }
