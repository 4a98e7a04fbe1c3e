// The program's own ELF segments, as `dl_iterate_phdr` reports them. C needs _GNU_SOURCE for this.
#pragma once

#include <link.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline int keep_first_module(struct dl_phdr_info* info, size_t size, void* result) {
  (void)size;
  *(struct dl_phdr_info*)result = *info;
  return 1;
}

// The program is always the first module. `dlpi_tls_data` is the calling thread's block.
static inline struct dl_phdr_info program_module(void) {
  struct dl_phdr_info info;
  dl_iterate_phdr(keep_first_module, &info);
  return info;
}

// The program's PT_TLS header, or null if it has no thread-local variables.
static inline const ElfW(Phdr) * tls_segment(void) {
  const struct dl_phdr_info program = program_module();
  for (int i = 0; i < program.dlpi_phnum; i++) {
    if (program.dlpi_phdr[i].p_type == PT_TLS) return &program.dlpi_phdr[i];
  }
  return NULL;
}

// The bytes from which each thread's block is initialised: `p_filesz` of them, then zeros.
static inline const char* tls_image(void) {
  return (const char*)(program_module().dlpi_addr + tls_segment()->p_vaddr);
}

// Where an object lies in the calling thread's block. At least `p_memsz` if it is elsewhere.
static inline uintptr_t offset_in_tls(const volatile void* object) {
  return (uintptr_t)object - (uintptr_t)program_module().dlpi_tls_data;
}
