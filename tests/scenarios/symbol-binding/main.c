// A reference binds to the first definition in load order, and the program comes first (ELF gABI,
// "Shared Object Dependencies"). It makes no difference whether that definition is weak. The
// exception is a protected symbol, which its own library always uses. A weak reference that finds
// nothing is null.
//
// Code that is not position-independent needs fixed addresses. So the linker gives a library's
// variable a home in the program, where a copy relocation fills it in, and may let a stub in the
// program stand for a function. The library must then use those same addresses.
//
// links: libfirst libsecond
// link: no-pie
// axes: compiler linker link
#include "../support.h"

const char* ordinary(void) { return "program"; }
const char* guarded(void) { return "program"; }
__thread const char* thread_variable = "program";
__thread const char* guarded_variable = "program";

extern int copied[3];
extern const char* copied_pointer;
const char* weak_then_strong(void);
int only_in_second(void);
__attribute__((weak)) void defined_nowhere(void);
void* address_in_library(void);
int* copied_in_library(void);
void view_from_library(const char* answers[4]);

int main(void) {
  const char* answers[4];
  view_from_library(answers);
  printf("the library's ordinary function is the %s's, its protected one the %s's\n", answers[0],
         answers[1]);
  printf("its ordinary thread-local is the %s's, its protected one the %s's\n", answers[2],
         answers[3]);
  printf("of %d definitions: %s\n", 1 + only_in_second(), weak_then_strong());
  show("an unresolved weak reference is null", defined_nowhere == NULL);

  printf("copied: %d %d %d, %s\n", copied[0], copied[1], copied[2], copied_pointer);
  show("a variable has one address", copied_in_library() == copied);
  show("a function has one address", address_in_library() == (void*)address_in_library);
}
