// From a library's name to its file.
#pragma once

#include <string_view>

#include "loader/file.h"
#include "loader/library.h"
#include "loader/system_cache.h"
#include "rt/base/text.h"

namespace bobbin::loader {

// Reads LD_LIBRARY_PATH.
bool configure_search();

// Whether a name stands for one of the parts of glibc that Bobbin replaces.
bool names_the_runtime(std::string_view name);

// Opens the file that `name` means when `requester` asks for it, and gives its path.
bool find_file(const char* name, Library& requester, SystemCache& cache, ElfFile& file, Path& path);

}  // namespace bobbin::loader
