namespace {

struct Counter {
  int value = 1;
  ~Counter() { value = 0; }
};

Counter& counter() {
  thread_local Counter instance;
  return instance;
}

struct LateReader {
  ~LateReader() { ++counter().value; }
};

}  // namespace

thread_local int level = 3;
thread_local int large[200'000];  // too large for the reserve

extern "C" int* level_address() { return &level; }
extern "C" int* large_address() { return &large[150'000]; }
extern "C" int* new_number() { return new int(1); }

extern "C" int* read_after_destruction() {
  thread_local LateReader reader;
  return &counter().value;
}
