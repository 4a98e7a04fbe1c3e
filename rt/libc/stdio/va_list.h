// Variable arguments.
#pragma once

#include <cstdarg>

namespace bobbin::stdio {

// A copy of a va_list that can be passed by reference, whatever type a va_list is on this target.
class VaList {
 public:
  explicit VaList(va_list source) { va_copy(list_, source); }
  VaList(const VaList& other) { va_copy(list_, other.list_); }
  VaList& operator=(const VaList&) = delete;
  ~VaList() { va_end(list_); }

  template <class Type>
  Type next() {
    return va_arg(list_, Type);
  }

 private:
  mutable va_list list_;
};

// Ends a va_list with its scope.
struct VaListEnd {
  va_list& list;
  ~VaListEnd() { va_end(list); }
};

}  // namespace bobbin::stdio

// The body of a variadic function that has a twin taking a va_list, which `call` names `list`.
#define BOBBIN_WITH_VA_LIST(last_parameter, call) \
  va_list list;                                   \
  va_start(list, last_parameter);                 \
  const bobbin::stdio::VaListEnd list_end{list};  \
  return call
