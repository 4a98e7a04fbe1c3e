// The five faults of the heap, and how to tell them apart.
#include "rt/check/access.h"
#include "rt/check/block.h"
#include "rt/process/exit.h"

namespace bobbin::check {
namespace {

constexpr const char* kMakers[] = {"malloc", "new", "new[]"};
constexpr const char* kReleasers[] = {"free", "delete", "delete[]"};

const char* name_in(const char* const (&names)[3], const Form& form) {
  return names[static_cast<int>(form.family)];
}

constinit thread_local Access suspected = {};

Report& describe(Report& report, const Block& block) {
  return report.say("a block of ", block.form.size, block.form.size == 1 ? " byte" : " bytes",
                    " from ", name_in(kMakers, block.form));
}

void report_overflow(const Access& access, const Block& block) {
  Report report("heap-overflow");
  report.access(access).say(" at offset ", access.address < block.bytes() ? "-" : "",
                            access.address < block.bytes() ? block.bytes() - access.address
                                                           : access.address - block.bytes(),
                            " of ");
  describe(report, block).at("used in", access.event).at("made in", block.made);
  report.at("freed in", block.freed)
      .finish("Check the index against the block's size, or use a container's at().");
}

void report_mismatch(const Block& block, const Form& form, Event event) {
  Report report("new-delete-mismatch");
  report.thread(event.thread).say(" gives ");
  describe(report, block).say(" to ", name_in(kReleasers, form));
  std::string_view cure = "Pair new with delete, new[] with delete[] and malloc with free.";
  if (form.family == block.form.family && form.alignment != block.form.alignment) {
    report.say(" with alignment ", form.alignment, " instead of ", block.form.alignment);
    cure = "Delete it as the type that it was made as, so that the alignments agree.";
  } else if (form.family == block.form.family) {
    report.say(" as if it had ", form.size);
    cure =
        "Delete it as the type that it was made as, or give the base class a virtual destructor.";
  }
  report.at("given back in", event).at("made in", block.made).finish(cure);
}

}  // namespace

Block* Block::around(Word address) {
  for (Word at = align_down(address, kGranule); at != 0 && is_covered(at); at -= kGranule) {
    if (*shadow_of(at) != State::kBlockHeader) continue;
    auto* block = reinterpret_cast<Block*>(at);
    return address < block->end() ? block : nullptr;
  }
  return nullptr;
}

bool has_suspected_read() { return suspected.size != 0; }
bool is_suspected_read(Word address) { return address == suspected.address; }

void report_suspected_read() {
  if (has_suspected_read()) report_overflow(suspected, *Block::around(suspected.address));
}

void report_heap_access(const Access& access) {
  Block* block = Block::around(access.address);
  if (!block) return;  // it has just left the quarantine
  if (block->is_freed.load()) {
    Report report("use-after-free");
    report.access(access).say(" of ");
    describe(report, *block).say(", which has been freed").at("used in", access.event);
    report.at("made in", block->made).at("freed in", block->freed);
    report.finish("Give the block one owner, such as a std::unique_ptr, that outlives its users.");
  }
  const bool reads_count = !access.write && access.size == sizeof(std::size_t) &&
                           access.address == block->bytes() - access.size &&
                           block->form.family != Family::kNewArray;
  if (!reads_count) return report_overflow(access, *block);
  // With a count of zero, delete[] destroys nothing and comes straight to `release`.
  *reinterpret_cast<std::size_t*>(access.address) = 0;
  suspected = access;
  watch_every_access();
  process::exit_handlers.add([](void*, int) { report_suspected_read(); }, nullptr, nullptr);
}

void report_bad_release(Word pointer, Form form, Event event) {
  const Block* block = Block::around(has_suspected_read() ? suspected.address : pointer);
  if (has_suspected_read() && form.family != Family::kNewArray) report_suspected_read();
  if (block && block->is_freed.load()) {
    Report report("double-free");
    report.thread(event.thread).say(" calls ", name_in(kReleasers, form), " for ");
    describe(report, *block).say(", which has been freed already").at("freed again in", event);
    report.at("made in", block->made).at("first freed in", block->freed);
    report.finish("Give the block one owner, such as a std::unique_ptr.");
  }
  // An array's elements begin after its cookie, so a pointer from the wrong family may be inside.
  if (block && (pointer == block->bytes() || form.family != block->form.family)) {
    report_mismatch(*block, form, event);
  }
  Report report("invalid-free");
  report.thread(event.thread).say(" calls ", name_in(kReleasers, form), " with a pointer ");
  block ? describe(report.say("into the middle of "), *block) : report.say("outside the heap");
  report.at("given back in", event).at("made in", block ? block->made : Event());
  report.finish("Give back only the very pointer that the allocation returned.");
}

void report_damaged_fence(const Block& block, Event event) {
  Report report("heap-overflow");
  describe(report.say("something has written outside "), block);
  report.at("noticed when it was freed in", event).at("made in", block.made);
  report.finish("Check the sizes that are passed to library functions with this block.");
}

}  // namespace bobbin::check
