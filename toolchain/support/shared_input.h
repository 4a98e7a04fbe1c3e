// Our standard input, given in full to several runs, one after the other.
//
// A file is rewound. A pipe is recorded, but only as fast as a run takes it: reading it to its end
// first would hang on a pipe that stays open, even for a program that reads nothing. A terminal
// counts as empty, because the program's prompts are captured and nobody would know what to type.
#pragma once

#include <sys/types.h>

#include <string>
#include <string_view>

namespace bobbin::toolchain {

class SharedInput {
 public:
  static constexpr std::size_t kLimit = std::size_t{256} << 20;

  SharedInput();

  // If the input is a file, rewinds it for a run to inherit.
  bool rewind() const;

  std::string_view recorded() const { return recorded_; }
  bool ended() const { return ended_; }
  // Records what has arrived. Call it when standard input is readable.
  void record_more();

 private:
  bool ended_;
  off_t start_;
  std::string recorded_;
};

}  // namespace bobbin::toolchain
