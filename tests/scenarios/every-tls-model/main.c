// The TLS models are ways to compute one address, each assuming more than the one before:
//
//     general-dynamic   calls __tls_get_addr(module, offset)     any variable, from anywhere
//     descriptor        calls a function that the loader chose   the same, and cheaper
//     local-dynamic     one such call for the module's block     the module's own variables
//     initial-exec      TP + an offset that the loader wrote     blocks at a fixed distance from TP
//     local-exec        TP + an offset that the linker wrote     the program's own variables
//
// Code of all models can be mixed, and reaches the same variable. (A target without descriptors
// uses the general-dynamic call in their place.)
//
// covers: B6
// flags: -rdynamic
// links: libowner
// axes: compiler linker link opt
#include "../plugin.h"

__attribute__((tls_model("local-exec"))) __thread int in_program = 10;
int* by_local_dynamic(void);

static void compare(const char* model, const char* path) {
  void* library = load(path);
  int* (*program_variable)(void) = symbol(library, "program_variable");
  int* (*library_variable)(void) = symbol(library, "library_variable");
  printf("  %s: %s local-exec, %s local-dynamic\n", model,
         program_variable() == &in_program ? "same as" : "differs from",
         library_variable() == by_local_dynamic() ? "same as" : "differs from");
}

static void* report(void* who) {
  printf("%s: %d and %d\n", (char*)who, in_program++, (*by_local_dynamic())++);
  compare("initial-exec", "./libinitial.so");
  compare("general-dynamic", "./libgeneral.so");
  compare("descriptor", "./libdescriptor.so");
  return NULL;
}

int main(void) {
  report("main");
  join(start(report, "worker"));
}
