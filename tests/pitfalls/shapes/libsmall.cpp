thread_local int small = 3;

extern "C" int* level_address() { return &small; }
