// What glibc will make of a series of dlopen calls, and what would change its mind.
//
// A block needs static TLS because of the code that refers to it, which may be in another library.
// So the forecast binds every TLS relocation as the loader would, and asks a GlibcArea for room in
// the same order. Each cure is checked by running the forecast again with the cure applied.
#pragma once

#include <optional>

#include "toolchain/inspect/glibc_area.h"
#include "toolchain/inspect/libraries.h"

namespace bobbin::toolchain::inspect {

// What becomes of one module's block.
struct Placement {
  enum class Fate {
    kStatic,      // initial-exec code needs it in the surplus, and it fits
    kOptional,    // it is put there to speed up descriptors
    kDynamic,     // each thread allocates it at first use
    kNoRoom,      // refused
    kMisaligned,  // refused, because it is more strictly aligned than the area
  };

  bool refused() const { return fate == Fate::kNoRoom || fate == Fate::kMisaligned; }

  const Module* module;
  Fate fate;
  std::uint64_t bytes = 0;       // of the surplus that it takes or would take, with padding
  std::uint64_t spare = 0;       // before it
  const Module* user = nullptr;  // whose code asked for static TLS
  bool was_dynamic = false;      // an earlier dlopen loaded it: glibc can move it only while unused
};

// One call of dlopen.
struct Opening {
  std::string name;  // as given
  const Module* library = nullptr;
  std::vector<Placement> placements{};  // a refused one is the last
  std::uint64_t taken = 0;
  std::uint64_t spare_after = 0;

  bool refused() const { return !placements.empty() && placements.back().refused(); }
};

// Each is enough by itself, and is empty if it would not help.
struct Cures {
  Strings order;
  Strings preload;
  std::optional<std::uint64_t> optional_static_tls;
  Modules rebuild;

  // The environment settings, as NAME=VALUE.
  std::string preload_setting() const;
  std::string tunables_setting() const;
};

struct Forecast {
  std::uint64_t spare = 0;  // when the program has started
  std::uint64_t alignment = 0;
  std::vector<Opening> openings;
  Cures cures;

  // The first refusal, if there is one.
  const Placement* refusal() const;
};

inline constexpr std::string_view kRebuildFlag = "-ftls-model=global-dynamic";

// `names` are what the program passes to dlopen, with RTLD_LOCAL.
Forecast forecast_dlopen(Libraries& libraries, const Strings& names);

}  // namespace bobbin::toolchain::inspect
