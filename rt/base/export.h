// How the runtime gives a function or variable its public C name.
//
// Everything else is hidden. Exports are weak so that a static program may define `malloc` or
// `getline` itself, even though ours shares an object file with something that it needs.
#pragma once

#define BOBBIN_EXPORT extern "C" [[gnu::weak, gnu::visibility("default")]]

// Gives the export `target`, defined in the same file, the further name `name`.
#define BOBBIN_ALIAS(name, target) \
  BOBBIN_EXPORT [[gnu::alias(#target), BOBBIN_COPY_ATTRIBUTES(target)]] decltype(target) name

// For a large zeroed array that most processes hardly touch. The linker puts these last, so that
// the small variables share a page or two: each page costs a fault at start-up.
#define BOBBIN_SPARSE [[gnu::section(".bss.sparse")]]

#if __has_cpp_attribute(gnu::copy)
#define BOBBIN_COPY_ATTRIBUTES(target) gnu::copy(target)
#else
#define BOBBIN_COPY_ATTRIBUTES(target)
#endif
