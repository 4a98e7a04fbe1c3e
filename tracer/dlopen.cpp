// dlopen and dlclose.
//
// dlopen looks at who calls it: the caller's run path says where to search, and its folder is what
// $ORIGIN means. Now we are the caller. So we do that part of the search on the true one's behalf,
// and pass on the path that it would have found.

#include <fcntl.h>
#include <linux/limits.h>

#include <algorithm>

#include "rt/kernel/call.h"
#include "tracer/libraries.h"
#include "tracer/tracer.h"

namespace bobbin::tracer {
namespace {

// A string from the module's dynamic section; empty without that tag.
std::string_view dynamic_string(const link_map& module, int tag) {
  std::uintptr_t strings = 0;
  const ElfW(Dyn)* found = nullptr;
  for (const ElfW(Dyn)* entry = module.l_ld; entry && entry->d_tag != DT_NULL; ++entry) {
    if (entry->d_tag == DT_STRTAB) strings = entry->d_un.d_ptr;
    if (entry->d_tag == tag) found = entry;
  }
  // Some loaders relocate the section in place, and some do not.
  if (strings < module.l_addr) strings += module.l_addr;
  return found != nullptr ? to_pointer<const char*>(strings + found->d_un.d_val) : "";
}

class Search {
 public:
  explicit Search(const link_map& caller) : caller_(caller) {}

  // What to pass to dlopen in place of `name`.
  const char* resolve(const char* name) {
    if (std::string_view(name).contains('/')) {
      return append_expanded(name) ? path_ : name;
    }
    const std::string_view runpath = dynamic_string(caller_, DT_RUNPATH);
    const std::string_view rpath = runpath.empty() ? dynamic_string(caller_, DT_RPATH) : "";
    if (search(rpath, name)) return path_;
    // dlopen searches LD_LIBRARY_PATH for any caller, and before the RUNPATH.
    const char* environment = find_setting("LD_LIBRARY_PATH");
    if (runpath.empty() || (environment != nullptr && search(environment, name))) return name;
    return search(runpath, name) ? path_ : name;
  }

 private:
  bool search(std::string_view folders, std::string_view name) {
    while (!folders.empty()) {
      const std::size_t size = std::min(folders.find(':'), folders.size());
      length_ = 0;
      if (append_expanded(size == 0 ? "." : std::string_view(folders.data(), size)) &&
          append("/") && append(name) &&
          kernel::call(__NR_faccessat, AT_FDCWD, +path_, R_OK).ok()) {
        return true;
      }
      folders.remove_prefix(std::min(size + 1, folders.size()));
    }
    return false;
  }

  bool append(std::string_view text) {
    if (text.size() >= sizeof path_ - length_) return false;
    *std::copy(text.begin(), text.end(), path_ + length_) = '\0';
    length_ += text.size();
    return true;
  }

  bool append_expanded(std::string_view text) {
    for (const std::string_view origin : {"$ORIGIN", "${ORIGIN}"}) {
      if (!text.starts_with(origin)) continue;
      text.remove_prefix(origin.size());
      return append_origin() && append(text);
    }
    return append(text);
  }

  bool append_origin() {
    if (caller_.l_prev != nullptr) {
      if (!append(caller_.l_name)) return false;
    } else {
      const ssize_t size = next().readlink("/proc/self/exe", path_, sizeof path_ - 1);
      length_ = static_cast<std::size_t>(std::max<ssize_t>(size, 0));
    }
    const std::size_t slash = std::string_view(path_, length_).rfind('/');
    length_ = slash != std::string_view::npos ? slash : 0;
    return slash != std::string_view::npos || append(".");
  }

  const link_map& caller_;
  char path_[PATH_MAX];
  std::size_t length_ = 0;
};

void* open_for(void* caller, const char* name, int mode) {
  const libraries::Opening opening;
  dl_find_object found;
  if (name == nullptr || *name == '\0' || next()._dl_find_object(caller, &found) != 0) {
    return next().dlopen(name, mode);
  }
  Search search(*found.dlfo_link_map);
  const char* path = search.resolve(name);
  if (path != name && !std::string_view(name).contains('/')) {
    // A library that is loaded under this name comes before any search.
    if (void* loaded = next().dlopen(name, mode | RTLD_NOLOAD)) return loaded;
  }
  return next().dlopen(path, mode);
}

}  // namespace
}  // namespace bobbin::tracer

using namespace bobbin::tracer;

BOBBIN_INTERPOSE void* dlopen(const char* name, int mode) noexcept {
  void* handle = open_for(BOBBIN_CALLER, name, mode);
  if (handle == nullptr && name != nullptr && (mode & RTLD_NOLOAD) == 0) {
    log::append_text(name);
    log::append(Type::kLoadFailed, {to_value(BOBBIN_CALLER)});
  }
  return handle;
}

BOBBIN_INTERPOSE int dlclose(void* handle) noexcept {
  record(Type::kClose, libraries::start_of(handle), BOBBIN_CALLER);
  const int result = next().dlclose(handle);
  libraries::look();
  return result;
}

// Every library calls this on its way out, which tells us the thread that unloads it.
BOBBIN_INTERPOSE void __cxa_finalize(void* module) {
  record(Type::kFinalise, module);
  next().__cxa_finalize(module);
  libraries::expect_unloading();
}

[[gnu::destructor]] static void look_once_more() {
  // In the child of a fork, the loader's lock may be held by a thread that is not there.
  if (log::in_first_process()) libraries::look();
}
