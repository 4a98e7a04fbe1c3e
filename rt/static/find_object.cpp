// How an unwinder finds a static program's tables.
#include "rt/base/export.h"
#include "rt/process/describe.h"
#include "rt/static/program.h"
#include "rt/static/weakly_used.h"  // here, since every C++ program has an unwinder

namespace bobbin::process {

BOBBIN_EXPORT int dl_iterate_phdr(int (*visit)(dl_phdr_info*, size_t, void*), void* data) {
  dl_phdr_info info = describe_segments("", program_image, program_tls);
  info.dlpi_adds = 1;
  return visit(&info, sizeof info, data);
}

BOBBIN_EXPORT int _dl_find_object(void* code, dl_find_object* result) noexcept {
  if (!program_image.extent().contains(address(code) - program_image.bias)) return -1;
  describe_unwind_table(program_image, *result);
  return 0;
}

}  // namespace bobbin::process
