// The hidden array has the storage duration of its list. That of a thread_local list lies in the
// TLS block, one per thread, and is destroyed when the thread ends. An array of constants needs no
// construction, so the compiler may put it in read-only memory, shared by all.
//
// covers: D4
// axes: link opt
#include <initializer_list>

#include "../mappings.h"
#include "../noisy.h"
#include "../segments.h"

static const Noisy* array() {
  thread_local const std::initializer_list<Noisy> list = {Noisy("element")};
  return list.begin();
}

static constexpr std::initializer_list<int> kPrimes = {2, 3, 5, 7};

int main() {
  static const Noisy* const mains = array();
  in_thread([] {
    show("the array lies in this thread's block", offset_in_tls(array()) < tls_segment()->p_memsz);
    show("main has another", array() != mains);
  });
  show("an array of constants is writable", is_writable(kPrimes.begin()));
}
