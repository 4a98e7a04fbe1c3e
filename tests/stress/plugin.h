// What a stress plugin and the program that loads it know of each other.
#pragma once

#include <pthread.h>

namespace bobbin::stress {

// The ledger, in the program. It fails the run if an entry is closed twice.
long open_entry();
void close_entry(long entry);
long open_entries();

// An object whose construction and destruction are entered in the ledger.
class Entry {
 public:
  Entry() = default;
  Entry(const Entry&) = delete;
  Entry& operator=(const Entry&) = delete;
  ~Entry() { close_entry(number_); }
  [[nodiscard]] long number() const { return number_; }

 private:
  long number_ = open_entry();
};

inline constexpr long kInitialValue = 1729;

// A plugin's plain thread-local data.
struct Cell {
  long value = kInitialValue;
  pthread_t writer = 0;
};

// Exported under the name "plugin".
struct Plugin {
  long (*generation)();  // Differs each time that the library is loaded.
  Cell& (*cell)();
  long (*object)();  // The entry of a thread_local object, whose destructor pins the library.
};

}  // namespace bobbin::stress
