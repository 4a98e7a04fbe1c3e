#include "toolchain/trace/log_file.h"

#include <byteswap.h>
#include <sys/mman.h>

#include <algorithm>
#include <cerrno>

#include "toolchain/support/error.h"

namespace bobbin::toolchain::trace {
namespace {

// Only what is written costs memory.
constexpr std::size_t kBytes = tracer::kCapacity * sizeof(tracer::Record);

}  // namespace

std::string path_for_children(const Descriptor& file) {
  return fmt::format("/proc/{}/fd/{}", getpid(), file.get());
}

LogFile::LogFile(const Target& target, Runtime runtime)
    : file_(memfd_create("bobbin-trace", MFD_CLOEXEC)),
      foreign_order_(target.big_endian != host_target().big_endian) {
  void* memory = MAP_FAILED;
  if (file_ && ftruncate(file_.get(), kBytes) == 0) {
    memory = mmap(nullptr, kBytes, PROT_READ | PROT_WRITE, MAP_SHARED, file_.get(), 0);
  }
  if (memory == MAP_FAILED) fail("cannot make room for the trace: {}", error_text(errno));
  records_ = static_cast<tracer::Record*>(memory);
  static_cast<tracer::Header*>(memory)->drops_stale_destructors = runtime == Runtime::kBobbin;
}

LogFile::~LogFile() { munmap(records_, kBytes); }

std::string LogFile::setting() const {
  return fmt::format("{}={}", tracer::kLogVariable, path_for_children(file_));
}

tracer::Header LogFile::header() const {
  tracer::Header header = *reinterpret_cast<const tracer::Header*>(records_);
  if (foreign_order_) {
    header.length = bswap_32(header.length);
    header.lost = bswap_32(header.lost);
  }
  header.length = std::min(header.length, tracer::kCapacity);
  return header;
}

tracer::Record LogFile::at(tracer::Index index) const {
  tracer::Record record = records_[index % tracer::kCapacity];
  if (!foreign_order_) return record;
  record.type = static_cast<tracer::Type>(bswap_32(static_cast<std::uint32_t>(record.type)));
  record.process = bswap_32(record.process);
  record.thread_pointer = bswap_64(record.thread_pointer);
  record.nanoseconds = bswap_64(record.nanoseconds);
  if (record.type == tracer::Type::kText) return record;
  for (std::uint64_t& value : record.values) value = bswap_64(value);
  return record;
}

}  // namespace bobbin::toolchain::trace
