// How the runtime gives a function or variable its public C name.
//
// Everything else is hidden. Exports are weak so that a static program may define `malloc` or
// `getline` itself, even though ours shares an object file with something that it needs.
#pragma once

#define BOBBIN_EXPORT extern "C" [[gnu::weak, gnu::visibility("default")]]

// Gives the export `target`, defined in the same file, the further name `name`.
#define BOBBIN_ALIAS(name, target) \
  BOBBIN_EXPORT [[gnu::alias(#target), BOBBIN_COPY_ATTRIBUTES(target)]] decltype(target) name

#if __has_cpp_attribute(gnu::copy)
#define BOBBIN_COPY_ATTRIBUTES(target) gnu::copy(target)
#else
#define BOBBIN_COPY_ATTRIBUTES(target)
#endif
