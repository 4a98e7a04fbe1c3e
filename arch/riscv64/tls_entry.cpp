// The function that general-dynamic and local-dynamic code calls.
#include "rt/base/export.h"
#include "rt/tls/area.h"

BOBBIN_EXPORT void* __tls_get_addr(const bobbin::tls::Index* index) {
  return bobbin::tls::address_of(*index);
}
