// Takes the next option from a list such as "ro,size=8".
#include <stdlib.h>
#include <string.h>

#include <string_view>

#include "rt/base/export.h"

BOBBIN_EXPORT int getsubopt(char** list, char* const* names, char** value) noexcept {
  char* const option = *list;
  if (*option == '\0') return -1;
  *list = strchrnul(option, ',');
  if (**list == ',') *(*list)++ = '\0';

  char* const name_end = strchrnul(option, '=');
  for (int index = 0; names[index]; ++index) {
    if (std::string_view(option, name_end) != names[index]) continue;
    *value = *name_end == '=' ? name_end + 1 : nullptr;
    return index;
  }
  *value = option;
  return -1;
}
