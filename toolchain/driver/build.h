// Compile once, link twice. Both programs come from the same object files, so whatever differs
// between them is the runtime's doing.
//
//   TemporaryFolder folder;
//   Objects objects(toolchain, {"-O2", "a.cpp", "b.c"}, folder.path());
//   Outcome outcome = capture(on_runtime(Runtime::kBobbin, {objects.link(Runtime::kBobbin)}));
#pragma once

#include "toolchain/driver/launch.h"
#include "toolchain/driver/toolchain.h"

namespace bobbin::toolchain {

class Objects {
 public:
  // `arguments` are sources, other inputs and compiler flags. The objects are made in `folder`.
  // Warnings go to standard error; a compile error is an Error that holds the compiler's messages.
  Objects(Toolchain toolchain, const Strings& arguments, fs::path folder);

  // Links FOLDER/RUNTIME/NAME, where NAME is the first input's, and returns its path. The two
  // runtimes may be linked at the same time.
  fs::path link(Runtime runtime, const Strings& more_flags = {}) const;

  const std::string& name() const { return name_; }
  Language language() const { return language_; }
  // The arguments, with an object file in place of each source.
  const Strings& link_arguments() const { return link_arguments_; }

 private:
  Toolchain toolchain_;
  fs::path folder_;
  std::string name_;
  Language language_ = Language::kC;
  Strings link_arguments_;
};

// The program among the arguments, if they are one ELF executable and no source.
std::optional<fs::path> given_program(const Strings& arguments);

}  // namespace bobbin::toolchain
