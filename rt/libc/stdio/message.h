// One message on stderr. Other threads cannot cut into it, and it works on a wide stream as well.
#pragma once

#include "rt/libc/stdio/print.h"

namespace bobbin::stdio {

class Message {
 public:
  Message() : stream_(stderr) {}

  int add_list(const char* format, va_list list) { return print(*stream_, format, list); }
  [[gnu::format(printf, 2, 3)]] int add(const char* format, ...) {
    BOBBIN_WITH_VA_LIST(format, add_list(format, list));
  }
  void flush() { stream_->flush(); }

 private:
  Operation stream_;
};

}  // namespace bobbin::stdio
