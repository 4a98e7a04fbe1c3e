// What a report needs from one file's DWARF. Answers are empty where the file does not tell.
#pragma once

#include <elfutils/libdw.h>

#include <optional>
#include <string>
#include <vector>

#include "toolchain/symbols/symbolizer.h"

namespace bobbin::toolchain {

struct Frame {
  std::string function;
  SourceLine line;
};

struct Declaration {
  SourceLine line;
  // A union, or a class that holds only a union: its destructor leaves what is inside alive.
  bool is_shell = false;
};

class DebugInfo {
 public:
  explicit DebugInfo(const fs::path& path) : symbolizer_(path) {}

  // The call that returns to this address, and the inlined calls that it lies in; innermost first.
  std::vector<Frame> frames_at(std::uint64_t return_address) const;

  // Nothing unless exactly one variable fits the symbol.
  std::optional<Declaration> declaration_of(const std::string& symbol) const;

 private:
  Symbolizer symbolizer_;
};

}  // namespace bobbin::toolchain
