// Names that nothing else has taken.
#pragma once

namespace bobbin::posix {

// Replaces the "XXXXXX" that stands `suffix_size` bytes before the end of `pattern`, and creates
// that file for reading and writing. Returns its descriptor, or -1 with errno set.
int create_temporary_file(char* pattern, int suffix_size, int flags);

}  // namespace bobbin::posix
