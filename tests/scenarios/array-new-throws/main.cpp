// If a constructor throws midway through new[], the finished elements are destroyed in reverse and
// the block is freed, all before the handler runs ([except.ctor], [expr.new]). Nothing leaks,
// though the program never saw a pointer.
//
// covers: E5
// axes: compiler opt
#include "../support.h"
#include "../watched_arrays.h"

static int next_id;

struct Element {
  Element() {
    if (id == 3) throw id;
    printf("+%d\n", id);
  }
  ~Element() { printf("-%d\n", id); }
  int id = next_id++;
};

int main() {
  try {
    Element* volatile array = new Element[5];
    delete[] array;
  } catch (int id) {
    printf("element %d threw\n", id);
    show("the block was freed", last_freed.address && last_freed.address == last_allocated.address);
  }
}
