const char* weak_then_strong(void) { return "second library, strong"; }
int only_in_second(void) { return 1; }
