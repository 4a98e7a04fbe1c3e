// copies: 2
inline thread_local int shared_count = 0;

extern "C" int count() { return ++shared_count; }
