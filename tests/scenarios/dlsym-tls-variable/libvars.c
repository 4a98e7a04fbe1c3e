__thread int padding = 1, level = 6;
int* level_address(void) { return &level; }
