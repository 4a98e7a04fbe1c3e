// The rest of __tls_get_offset. Unlike __tls_get_addr elsewhere, it leaves its caller to add TP.
#include "rt/tls/area.h"

extern "C" std::ptrdiff_t bobbin_tls_offset(const bobbin::tls::Index* index) {
  return static_cast<std::byte*>(bobbin::tls::address_of(*index)) - bobbin::arch::thread_pointer();
}
