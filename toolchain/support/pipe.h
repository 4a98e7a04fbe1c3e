// A pipe whose ends close themselves, and which no program inherits by accident.
#pragma once

#include <fcntl.h>

#include <array>
#include <cerrno>
#include <string>

#include "toolchain/support/descriptor.h"
#include "toolchain/support/error.h"

namespace bobbin::toolchain {

struct Pipe {
  Descriptor reader, writer;

  static Pipe open() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) fail("cannot make a pipe: {}", error_text(errno));
    return {Descriptor(ends[0]), Descriptor(ends[1])};
  }

  // Appends what can be read now, and closes the pipe at its end.
  void drain_into(std::string& text) {
    std::array<char, 65536> buffer;
    const ssize_t count = read(reader.get(), buffer.data(), buffer.size());
    if (count > 0) text.append(buffer.data(), static_cast<std::size_t>(count));
    if (count == 0) reader.close();
  }
};

}  // namespace bobbin::toolchain
