struct Point {
  ~Point() { x = 0; }
  int x, y;
};

thread_local Point point{3, 4};
static thread_local double twin = 0.5;

extern "C" void call_back(void (*function)()) {
  point.x = 30;
  twin = 1.5;
  function();
}
