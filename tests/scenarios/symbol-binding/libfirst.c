const char* ordinary(void) { return "library"; }
__attribute__((visibility("protected"), noinline)) const char* guarded(void) { return "library"; }
__attribute__((weak)) const char* weak_then_strong(void) { return "first library, weak"; }
__thread const char* thread_variable = "library";
__attribute__((visibility("protected"))) __thread const char* guarded_variable = "library";

int copied[3] = {1, 2, 3};
const char* copied_pointer = "relocated before the copy";

void* address_in_library(void) { return (void*)address_in_library; }
int* copied_in_library(void) { return copied; }

void view_from_library(const char* answers[4]) {
  const char* (*volatile const functions[])(void) = {ordinary, guarded};
  answers[0] = functions[0]();
  answers[1] = functions[1]();
  answers[2] = thread_variable;
  answers[3] = guarded_variable;
}
