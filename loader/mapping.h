// Puts a file's segments into memory.
#pragma once

#include "loader/file.h"
#include "loader/library.h"

namespace bobbin::loader {

// Checks the file, maps it and reads its tables. On failure the caller destroys `library`.
bool map_file(Library& library, const ElfFile& file);

// Code with text relocations must be writable for a moment, and is not executable meanwhile.
bool set_text_writable(const Library& library, bool writable);

}  // namespace bobbin::loader
