// The function that general-dynamic and local-dynamic code calls.
#include "rt/base/export.h"
#include "rt/tls/area.h"

static_assert(bobbin::tls::kDtvOffset == 0x80, "descriptors.S reads the DTV pointer there");

BOBBIN_EXPORT [[gnu::aligned(32)]] void* __tls_get_addr(const bobbin::tls::Index* index) {
  return bobbin::tls::address_of(*index);
}
