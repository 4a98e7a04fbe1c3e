// The report of a fault. The runtime writes it with raw addresses and mangled names, and passes it
// through `bobbin symbolize`, which has the DWARF reader.
#pragma once

#include <string_view>

#include "rt/base/text.h"
#include "rt/check/trace.h"

namespace bobbin::check {

// A load or store that the program was about to make.
struct Access {
  Word address;
  std::size_t size;
  bool write;
  Event event;
};

// There is one at a time: a second thread with a fault waits for the process to end.
class Report {
 public:
  explicit Report(std::string_view kind);
  ~Report();
  Report(const Report&) = delete;
  Report& operator=(const Report&) = delete;

  // These three continue the headline.
  template <class... Parts>
  Report& say(const Parts&... parts) {
    text_.add(parts...);
    return *this;
  }
  Report& thread(std::uint32_t number);
  Report& access(const Access& access);  // "thread 2 reads 8 bytes"

  // A heading, and under it the event's stack. Nothing, for an event that has not happened.
  Report& at(std::string_view what, Event event);
  // Adds a frame under the last heading. `line` replaces that of the address.
  Report& frame(Word return_address, std::uint64_t epoch, std::size_t line = 0);
  Report& declaration(const char* path, const char* symbol);

  // Prints the report and exits with status 1. It returns only if the debug information shows that
  // the access was legal, and then prints nothing.
  void finish(std::string_view cure);

 private:
  Text<32 * kKiB>& text_;
};

}  // namespace bobbin::check
