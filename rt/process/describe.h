// Describes a loaded image in the two forms that unwinders and profilers ask for.
#pragma once

#include <dlfcn.h>
#include <link.h>

#include "rt/elf/dynamic.h"
#include "rt/tls/module.h"

namespace bobbin::process {

// For dl_iterate_phdr.
inline dl_phdr_info describe_segments(const char* name, const elf::Image& image,
                                      const tls::Module& tls) {
  dl_phdr_info info = {};
  info.dlpi_addr = image.bias;
  info.dlpi_name = name;
  info.dlpi_phdr = image.segments.data();
  info.dlpi_phnum = static_cast<ElfW(Half)>(image.segments.size());
  info.dlpi_tls_modid = tls.id;
  info.dlpi_tls_data = tls::Area::current().dtv[tls.id];
  return info;
}

// For _dl_find_object. A template, since the fields of the result depend on the target.
void describe_unwind_table(const elf::Image& image, auto& result) {
  const elf::Segment* table = image.find(DLFO_EH_SEGMENT_TYPE);
  const elf::Extent extent = image.extent();
  result.dlfo_flags = 0;
  result.dlfo_map_start = reinterpret_cast<void*>(image.bias + extent.start);
  result.dlfo_map_end = reinterpret_cast<void*>(image.bias + extent.end);
  result.dlfo_link_map = nullptr;
  result.dlfo_eh_frame = table ? reinterpret_cast<void*>(image.bias + table->p_vaddr) : nullptr;
  if constexpr (requires { result.dlfo_eh_count; }) {
    constexpr std::size_t kEntrySize = 8;
    result.dlfo_eh_count = table ? static_cast<int>(table->p_memsz / kEntrySize) : 0;
  }
  if constexpr (requires { result.dlfo_eh_dbase; }) {
    result.dlfo_eh_dbase = reinterpret_cast<void*>(image.bias + elf::Dynamic(image)[DT_PLTGOT]);
  }
}

}  // namespace bobbin::process
