// What Bobbin knows about a target, as plain data.
//
// Nothing here depends on the machine that compiles it, so the runtime, the `bobbin` command and
// the unit tests all read the same facts, and one host build can reason about every target.
#pragma once

#include <elf.h>

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace bobbin::arch {

// On which side of the thread pointer (TP) the linker expects the executable's TLS block.
enum class Variant {
  kAboveTp,  // variant I
  kBelowTp,  // variant II
};

struct TlsAbi {
  Variant variant;
  // Bytes of control block that the linker skips before the first block (variant I only).
  std::size_t gap = 0;
  // Instructions with a signed displacement reach twice as much TLS if the pointer that they add
  // it to points into the middle. `tp_bias` is how far TP overshoots, and `dtv_bias` how far the
  // address of a block does in general-dynamic code.
  std::ptrdiff_t tp_bias = 0;
  std::ptrdiff_t dtv_bias = 0;
};

// What a dynamic relocation asks for. S is the symbol's value, A the addend, B the load bias.
enum class Relocation {
  kUnknown,
  kNone,
  kRelative,         // B + A
  kAbsolute,         // S + A
  kPcRelative,       // S + A - the address of the slot
  kGotSlot,          // S, plus A where the relocation itself carries one
  kCall,             // likewise, for a slot of the procedure linkage table
  kCopy,             // the bytes of S, moved into the executable
  kIndirect,         // what the function at B + A returns
  kTlsModule,        // the id of the module that defines S
  kTlsBlockOffset,   // S + A within its block
  kTpOffset,         // S + A from the thread pointer: initial-exec
  kNegatedTpOffset,  // the same, to be subtracted
  kTlsDescriptor,    // a function that returns that offset, and its argument
};

struct Target {
  std::string_view name;
  std::string_view aliases;   // other names that people type, separated by spaces
  std::string_view triple;    // the prefix of Debian's cross compiler
  std::string_view emulator;  // QEMU's user-mode program
  std::uint16_t machine;      // e_machine
  int bits;
  bool big_endian = false;
  bool explicit_addends = true;     // RELA; with REL the addend waits in the slot
  bool wide_sysv_hash = false;      // whether DT_HASH has 64-bit entries, against the gABI
  std::string_view thread_pointer;  // the register, for people
  // The values of -mtls-dialect that select descriptors and __tls_get_addr; empty without a choice.
  std::string_view descriptor_dialect = {};
  std::string_view traditional_dialect = {};
  // The glibc versions whose libm finds the CPU's features where arch/<target>/libm.cpp puts them,
  // separated by spaces. Empty if the target's libm reads none.
  std::string_view known_libm_versions = {};
  // Whether a call is quicker if its target is near, so that it pays to have loader/near.h.
  bool near_calls = false;
  // Whether GNU ld lets a static program's GOT lie among its constants: rt/link/constants.ld.
  bool constant_got = false;
  TlsAbi tls;
  Relocation (*classify)(std::uint32_t type);
};

}  // namespace bobbin::arch
