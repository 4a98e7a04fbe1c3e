// Myth: a thread_local's guard is set before its constructor runs.
//
// Inside a function the guard is set afterwards. A constructor that throws is tried again on the
// next pass, and only the finished object is destroyed ([stmt.dcl]).
//
// covers: A9
// axes: compiler link
#include "../support.h"

struct Link {
  explicit Link(int number) : attempt(number) {
    if (number < 2) throw number;
  }
  ~Link() { printf("destroyed link %d\n", attempt); }
  int attempt;
};

int main() {
  in_thread([] {
    for (int attempt = 1; attempt <= 3; attempt++) {
      try {
        thread_local const Link link(attempt);
        printf("using link %d\n", link.attempt);
      } catch (int number) {
        printf("attempt %d threw\n", number);
      }
    }
  });
}
