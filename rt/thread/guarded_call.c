// The runtime's only landing pad: see guarded_call.h. It is C because C's personality routine comes
// with libgcc, while that of C++ would tie every program to libstdc++.
#include <stddef.h>

struct guard {
  void (*undo)(void*);
  void* state;
};

static void leave(struct guard* guard) {
  if (guard->undo) guard->undo(guard->state);
}

void bobbin_call_with_landing_pad(void (*function)(void*), void* argument, void (*undo)(void*),
                                  void* state) {
  __attribute__((cleanup(leave))) struct guard guard = {undo, state};
  function(argument);
  guard = (struct guard){};
}
