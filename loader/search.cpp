// A name with a slash is a path. Any other is looked for, in this order, in:
//
//   1. the DT_RPATH of the requester, of what requested that, and so on; unless it has a DT_RUNPATH
//   2. LD_LIBRARY_PATH
//   3. the requester's DT_RUNPATH
//   4. the system's cache, then its standard folders
#include "loader/search.h"

#include <string.h>

#include "loader/environment.h"
#include "loader/error.h"
#include "loader/headers.h"

namespace bobbin::loader {
namespace {

// A copy, because programs overwrite their environment to change their title in `ps`.
constinit Vector<char> library_path;

bool continues_name(char letter) {
  return letter == '_' || (letter >= '0' && letter <= '9') || (letter >= 'A' && letter <= 'Z') ||
         (letter >= 'a' && letter <= 'z');
}

// Removes $NAME or ${NAME} from the start of `text`, if it is there.
bool take_variable(std::string_view& text, std::string_view name) {
  std::string_view rest = text;
  rest.remove_prefix(1);
  const bool braced = rest.starts_with('{');
  rest.remove_prefix(braced ? 1 : 0);
  if (!rest.starts_with(name)) return false;
  rest.remove_prefix(name.size());
  if (braced ? !rest.starts_with('}') : !rest.empty() && continues_name(rest.front())) return false;
  rest.remove_prefix(braced ? 1 : 0);
  text = rest;
  return true;
}

// Returns false if a variable has no value that can be trusted.
bool expand(std::string_view text, Library& owner, Path& path) {
  path.clear();
  while (!text.empty()) {
    const std::size_t next = text.find('$', 1);
    if (text.front() == '$' && take_variable(text, "ORIGIN")) {
      // Anybody can make a hard link to a set-user-ID program in a folder of their own.
      if (is_secure() || owner.origin().empty()) return false;
      path.add(owner.origin());
    } else if (text.front() == '$' && take_variable(text, "LIB")) {
      path.add("lib/", arch::kTarget.triple);
    } else if (text.front() == '$' && take_variable(text, "PLATFORM")) {
      if (!kernel::platform.name) return false;
      path.add(kernel::platform.name);
    } else {
      const std::size_t plain = next == std::string_view::npos ? text.size() : next;
      path.add(std::string_view(text.data(), plain));
      text.remove_prefix(plain);
    }
  }
  return true;
}

class Search {
 public:
  Search(const char* name, ElfFile& file, Path& path) : name_(name), file_(file), path_(path) {}

  bool as_path(Library& requester) { return expand(name_, requester, path_) && open(); }

  bool in_folders(Library& requester, SystemCache& cache) {
    Library& program = *libraries.program;
    const char* runpath = requester.string_of(DT_RUNPATH);
    if (!runpath) {
      for (Library* owner = &requester; owner && owner != &program; owner = owner->parent) {
        if (in_rpath(*owner)) return true;
      }
      if (in_rpath(program)) return true;
    }
    return in_list({library_path.begin(), library_path.size()}, program, ":;") ||
           (runpath && in_list(runpath, requester)) || in_cache(cache) ||
           in_list("/$LIB:/usr/$LIB:/lib64:/usr/lib64:/lib:/usr/lib", program);
  }

  bool report_failure() const {
    if (saw_foreign_)
      return fail(name_, ": found only for other machines than ", arch::kTarget.name);
    return fail(name_, ": cannot open shared object file: ", strerrordesc_np(error_));
  }

 private:
  bool open() {
    const int error = path_.full() ? ENAMETOOLONG : file_.open(path_.c_str());
    if (error != 0 && error != ENOENT && error != ENOTDIR) error_ = error;
    return error == 0;
  }

  bool open_if_native() {
    if (!open()) return false;
    saw_foreign_ |= is_foreign(file_.start.header);
    return !is_foreign(file_.start.header);
  }

  bool in_list(std::string_view folders, Library& owner, std::string_view separators = ":") {
    return any_item(folders, separators, [&](std::string_view folder) {
      if (!expand(folder.empty() ? "." : folder, owner, path_)) return false;
      path_.add(path_.view().ends_with('/') ? "" : "/", name_);
      return open_if_native();
    });
  }

  bool in_rpath(Library& owner) {
    const char* rpath = owner.string_of(DT_RPATH);
    return rpath && !owner.string_of(DT_RUNPATH) && in_list(rpath, owner);
  }

  bool in_cache(SystemCache& cache) {
    return cache.any_path(name_, [&](const char* listed) {
      path_.clear();
      path_.add(listed);
      return open_if_native();
    });
  }

  const char* name_;
  ElfFile& file_;
  Path& path_;
  int error_ = ENOENT;
  bool saw_foreign_ = false;
};

}  // namespace

bool configure_search() {
  const std::string_view folders = setting("LD_LIBRARY_PATH=");
  if (!library_path.resize(folders.size())) return out_of_memory();
  if (!folders.empty()) __builtin_memcpy(library_path.begin(), folders.data(), folders.size());
  return true;
}

// libresolv lives on the private state of glibc's resolver, so it cannot load without it. Many
// programs need it only through some library, and never look up a name.
bool names_the_runtime(std::string_view name) {
  name.remove_prefix(name.rfind('/') + 1);  // npos + 1 is 0
  return name == "libc.so.6" || name == "libpthread.so.0" || name == "libdl.so.2" ||
         name == "librt.so.1" || name == "libutil.so.1" || name == "libresolv.so.2" ||
         name.starts_with("ld-linux") || name.starts_with("ld64.so.");
}

bool find_file(const char* name, Library& requester, SystemCache& cache, ElfFile& file,
               Path& path) {
  Search search(name, file, path);
  const bool is_path = std::string_view(name).contains('/');
  return (is_path ? search.as_path(requester) : search.in_folders(requester, cache)) ||
         search.report_failure();
}

}  // namespace bobbin::loader
