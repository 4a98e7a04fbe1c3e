// The function that general-dynamic and local-dynamic code calls.
#include "rt/base/export.h"
#include "rt/tls/area.h"

BOBBIN_EXPORT void* __tls_get_addr(const bobbin::tls::Index* index) {
  return bobbin::tls::address_of(*index);
}

// With this name defined, GNU ld puts a stub before each call that takes module 0 to mean "the
// offset is from TP". Our loader never asks for that, so the stub always calls on.
BOBBIN_ALIAS(__tls_get_addr_opt, __tls_get_addr);
