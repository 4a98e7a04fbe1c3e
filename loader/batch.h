// A batch is the libraries that one dlopen, or the start of the program, brings in.
//
// They are added at the end of `libraries.loaded`, with the lock held throughout. Nothing outside
// the loader can see them until `commit`, and a batch that ends without it leaves nothing behind.
#pragma once

#include <span>

#include "loader/library.h"
#include "loader/system_cache.h"

namespace bobbin::loader {

class Batch {
 public:
  explicit Batch(std::uint64_t number) : number_(number), first_(libraries.loaded.size()) {}
  ~Batch();
  Batch(const Batch&) = delete;
  Batch& operator=(const Batch&) = delete;

  // The library that `name` means to `requester`. Maps it if it is not loaded and `may_load`.
  Library* find(const char* name, Library& requester, bool may_load = true);

  // Takes in a library that is mapped already.
  bool adopt(Library& library);

  // Maps all that the batch's libraries need, breadth first.
  bool add_dependencies();

  // Builds the scope of `root`, and numbers the batch's libraries in its order.
  bool arrange(Library& root);

  // Relocates the batch, whose TLS has its places.
  bool link(bool lazy);

  // Makes the relocated libraries read-only where they ask for it, and shows them to the world.
  bool commit();

  std::span<Library* const> added() const {
    return {libraries.loaded.begin() + first_, libraries.loaded.end()};
  }

  // Set if `find` failed because another thread is finalising an earlier copy of the library.
  Library* blocker() const { return blocker_; }

 private:
  Library* find_loaded(auto matches);
  Library* find_by_file(const char* name, Library& requester, bool may_load);

  const std::uint64_t number_;
  const std::size_t first_;
  bool committed_ = false;
  Library* blocker_ = nullptr;
  Vector<Library*> order_;  // dependencies first
  SystemCache cache_;
};

// Fills `scope` and `order` of a library whose dependencies are loaded, unless that has been done.
bool build_scope(Library& library);

}  // namespace bobbin::loader
