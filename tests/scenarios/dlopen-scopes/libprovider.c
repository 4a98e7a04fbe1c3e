int provided(void) { return 7; }
