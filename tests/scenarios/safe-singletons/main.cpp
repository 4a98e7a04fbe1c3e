// Two ways to have an object that any destructor may use, whatever the order of destruction.
//
// A never-destroyed singleton is made with `new` and kept for ever; it is safe for detached
// threads too. A nifty counter (logger.h), the device behind std::cout, does destroy its object,
// but only after the statics of every file that can name it.
//
// covers: A16
// axes: linker link
#include "../support.h"
#include "logger.h"

namespace {

const Noisy& registry() {
  static const Noisy* const instance = new Noisy("registry");
  return *instance;
}

struct Client {
  ~Client() {
    const char* first = registry().name();
    printf("%s client uses the %s and the %s\n", kind, first, logger().name());
  }
  const char* kind;
};

const Client static_client{"static"};  // Older than the registry: a plain static would be dead.

}  // namespace

int main() {
  in_thread([] { thread_local const Client client{"thread_local"}; });
  puts("main returns");
}
