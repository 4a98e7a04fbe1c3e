// The names that arm's run-time ABI gives to memcpy and its kin. A suffix promises an alignment.
#include <cstddef>

#include "rt/base/export.h"

BOBBIN_EXPORT void __aeabi_memmove(void* to, const void* from, std::size_t size) {
  __builtin_memmove(to, from, size);
}
BOBBIN_ALIAS(__aeabi_memmove4, __aeabi_memmove);
BOBBIN_ALIAS(__aeabi_memmove8, __aeabi_memmove);
BOBBIN_ALIAS(__aeabi_memcpy, __aeabi_memmove);
BOBBIN_ALIAS(__aeabi_memcpy4, __aeabi_memmove);
BOBBIN_ALIAS(__aeabi_memcpy8, __aeabi_memmove);

BOBBIN_EXPORT void __aeabi_memset(void* to, std::size_t size, int byte) {
  __builtin_memset(to, byte, size);
}
BOBBIN_ALIAS(__aeabi_memset4, __aeabi_memset);
BOBBIN_ALIAS(__aeabi_memset8, __aeabi_memset);

BOBBIN_EXPORT void __aeabi_memclr(void* to, std::size_t size) { __builtin_memset(to, 0, size); }
BOBBIN_ALIAS(__aeabi_memclr4, __aeabi_memclr);
BOBBIN_ALIAS(__aeabi_memclr8, __aeabi_memclr);
