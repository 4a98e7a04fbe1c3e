// Which libraries are loaded, and where their TLS is.
//
// No public function is called when a library comes or goes. So at likely moments the tracer walks
// dl_iterate_phdr, compares what it sees with a table of its own, and records the difference.
#pragma once

#include <cstdint>

namespace bobbin::tracer::libraries {

// Records the modules that the program starts with.
void note_first();
// Records what has been loaded and unloaded since the last look.
void look();
// A library's constructors cause events before dlopen returns; its own record must come first.
void catch_up_with_dlopen();
// A library with pending destructors is unloaded by the thread that runs the last, in its last act.
void catch_up_with_unloading();

// Counts a call of dlopen as under way.
class Opening {
 public:
  Opening();
  ~Opening();
  Opening(const Opening&) = delete;
  Opening& operator=(const Opening&) = delete;
};

void expect_unloading();
void after_fork_in_child();

// A number for one stay of a library in memory; 0 for a module that never leaves, or none.
using Stay = std::uint32_t;
Stay stay_at(std::uintptr_t address);
bool continues(Stay stay);
// Opens the library that contains the address once more. Returns its handle, or null.
void* reopen(std::uintptr_t address);

// The lowest address of the library that dlopen returned as `handle`, or 0.
std::uintptr_t start_of(const void* handle);

// Where one of the calling thread's variables lies.
struct TlsPlace {
  std::uintptr_t module = 0;  // its lowest address; 0 if the object is not in TLS
  std::uintptr_t offset = 0;
};
TlsPlace find_in_tls(const void* object);

}  // namespace bobbin::tracer::libraries
