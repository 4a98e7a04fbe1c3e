// Chapter 2: one variable with an initial value, and one without.
thread_local int x = 42;
thread_local long zeros[3];

int main() { return x + static_cast<int>(zeros[0]); }
