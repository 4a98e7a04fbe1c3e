// When there is no memory, operator new calls the new-handler and tries again, for as long as
// there is a handler. Then it throws std::bad_alloc. The nothrow form goes the same way, but
// returns null ([new.delete.single]).
//
// An array whose size in bytes cannot even be computed never gets that far: the new-expression
// throws std::bad_array_new_length ([expr.new]).
//
// covers: E1 E5
// axes: link
#include <new>

#include "../support.h"

static volatile std::size_t too_much = PTRDIFF_MAX - 4096;
static volatile std::size_t too_many = SIZE_MAX / 2;
static void* volatile result;

static void give_up_the_second_time() {
  static int calls;
  printf("new-handler, call %d\n", ++calls);
  if (calls % 2 == 0) std::set_new_handler(nullptr);
}

int main() {
  // On a 32-bit target half of all addresses may be free. Take them, and the request must fail.
  result = malloc(too_much);

  std::set_new_handler(give_up_the_second_time);
  try {
    result = operator new(too_much);
  } catch (const std::bad_alloc& error) {
    puts(error.what());
  }

  std::set_new_handler(give_up_the_second_time);
  result = operator new(too_much, std::nothrow);
  show("nothrow returns null", result == nullptr);

  std::set_new_handler(give_up_the_second_time);
  try {
    result = new int[too_many];
  } catch (const std::bad_array_new_length& error) {
    puts(error.what());
  }
}
