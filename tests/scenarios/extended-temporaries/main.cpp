// A temporary bound to a thread_local reference, and the array behind a thread_local
// initializer_list, exist once per thread and die with that thread ([class.temporary],
// [dcl.init.list]).
//
// covers: D4
// axes: link opt
#include <initializer_list>

#include "../noisy.h"
#include "../support.h"

static void use() {
  thread_local const Noisy& bound = Noisy("bound");
  thread_local const std::initializer_list<Noisy> list = {Noisy("a"), Noisy("b")};
  printf("%s %s\n", bound.name(), list.begin()->name());
}

int main() {
  for (int i = 0; i < 2; i++) {
    in_thread(use);
    puts("joined");
  }
}
