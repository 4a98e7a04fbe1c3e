#pragma once

#include <cstddef>
#include <cstdint>

// Reads the bytes as the loader would, both as an ELF file and as ld.so.cache.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

// How many inputs have passed every check of the headers and tables.
inline std::size_t files_accepted = 0;
