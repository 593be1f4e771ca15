inline int bid() { return 0; }
