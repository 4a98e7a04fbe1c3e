// Apart from the other conversions, because every static printf links it for %ls.
#include <wchar.h>

#include "rt/base/export.h"
#include "rt/libc/locale/multibyte.h"

BOBBIN_EXPORT size_t wcrtomb(char* to, wchar_t code, mbstate_t*) noexcept {
  return bobbin::locale::encode(to, static_cast<char32_t>(code));
}
