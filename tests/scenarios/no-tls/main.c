// A program with no thread-local variables has no PT_TLS segment and gets no module id. Its
// threads still have a thread pointer, and the C library still has its own TLS, such as errno.
//
// covers: B4
// needs: dynamic
// axes: compiler linker link
#define _GNU_SOURCE
#include <errno.h>

#include "../segments.h"
#include "../support.h"

static void* compare_errno(void* mains) {
  show("a thread has its own errno", &errno != mains);
  return NULL;
}

int main(void) {
  show("the program has PT_TLS", tls_segment() != NULL);
  printf("its module id: %zu\n", program_module().dlpi_tls_modid);
  join(start(compare_errno, &errno));
}
