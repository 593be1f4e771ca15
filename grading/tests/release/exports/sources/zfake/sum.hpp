inline int bid() { return 3; }
