// Our end of the tracer's log (tracer/format.h).
#pragma once

#include "toolchain/driver/launch.h"
#include "tracer/format.h"

namespace bobbin::toolchain::trace {

// A name for an open file that our children can use. Unlike the file's own, it has none of the
// spaces, colons and commas that LD_PRELOAD and QEMU take for separators.
std::string path_for_children(const Descriptor& file);

class LogFile {
 public:
  LogFile(const Target& target, Runtime runtime);
  LogFile(const LogFile&) = delete;
  LogFile& operator=(const LogFile&) = delete;
  ~LogFile();

  // NAME=VALUE, for the tracer.
  std::string setting() const;

  // These give the host's byte order.
  tracer::Header header() const;
  tracer::Record at(tracer::Index index) const;

 private:
  Descriptor file_;
  tracer::Record* records_;
  bool foreign_order_;
};

}  // namespace bobbin::toolchain::trace
