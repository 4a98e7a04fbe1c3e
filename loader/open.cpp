// All that can fail comes first, and is undone by the batch: mapping, finding room for TLS,
// relocating, and giving every thread its blocks. Only then does any constructor run.
#include "loader/open.h"

#include <dlfcn.h>

#include "loader/batch.h"
#include "loader/construct.h"
#include "loader/error.h"
#include "loader/relocate.h"
#include "loader/relocate_tls.h"
#include "rt/kernel/memory.h"
#include "rt/thread/libraries.h"
#include "rt/tls/registry.h"

namespace bobbin::loader {
namespace {

constinit std::uint64_t batches = 0;

bool publish_tls(std::span<Library* const> batch) {
  for (Library* library : batch) {
    if (library->tls.present() && !tls::publish(library->tls)) {
      return fail(library->name(), ": no memory for ", library->tls.segment.size,
                  " bytes of TLS in each thread");
    }
  }
  return true;
}

bool load(Batch& batch, Library& root, int flags) {
  if (!batch.add_dependencies() || !batch.arrange(root)) return false;
  for (Library* library : batch.added()) library->deep_bind = (flags & RTLD_DEEPBIND) != 0;
  if (!libraries.global.reserve(libraries.loaded.size())) return out_of_memory();
  return place_tls(batch.added()) && batch.link(!(flags & RTLD_NOW)) &&
         publish_tls(batch.added()) && batch.commit();
}

void make_global(const Library& root) {
  for (Library* library : root.scope) {
    // `load` has reserved the room.
    if (!libraries.global.contains(library)) static_cast<void>(libraries.global.push(library));
  }
}

// Calls that were left unbound may now have a definition: everybody's, if the global scope has
// grown, and in any case those of the libraries that `root` needs.
void bind_trapped_calls(Library& root, bool global) {
  for (Library* library : global ? libraries.loaded : root.scope) {
    if (library->unbound.empty() || library->dying()) continue;
    retry_unbound(*library, root.scope.contains(library) ? Scope{libraries.global, root.scope}
                                                         : Scope{libraries.global});
  }
}

Library* find_or_load(const char* name, int flags, Library& requester) {
  for (;;) {
    const Library* blocker = nullptr;
    {
      Batch batch(++batches);
      Library* root = batch.find(name, requester, !(flags & RTLD_NOLOAD));
      if (root && load(batch, *root, flags)) return root;
      blocker = batch.blocker();
    }
    if (!blocker) return nullptr;
    wait_for(*blocker);
  }
}

}  // namespace

Library* open(const char* name, int flags, Library& requester) {
  Library* root = find_or_load(name, flags, requester);
  if (!root) return nullptr;
  ++root->opens;
  if (root->batch != 0) any_opened.store(true, std::memory_order_relaxed);
  if (flags & RTLD_NODELETE) root->resident = true;
  if (flags & RTLD_GLOBAL) make_global(*root);
  bind_trapped_calls(*root, flags & RTLD_GLOBAL);
  for (Library* library : root->order) construct(*library);
  return root;
}

}  // namespace bobbin::loader
