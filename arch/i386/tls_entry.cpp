// The functions that general-dynamic and local-dynamic code calls.
#include "rt/base/export.h"
#include "rt/tls/area.h"

using bobbin::tls::Index;

static_assert(bobbin::tls::kDtvOffset == 0x40, "descriptors.S reads the DTV pointer there");

// GNU compilers call the one with three underscores, and pass the index in %eax. gcc expects the
// vector registers to survive it, though the ABI says otherwise: port.cmake sees to that.
BOBBIN_EXPORT [[gnu::regparm(1)]] void* ___tls_get_addr(const Index* index) {
  return bobbin::tls::address_of(*index);
}

BOBBIN_EXPORT void* __tls_get_addr(const Index* index) { return bobbin::tls::address_of(*index); }
