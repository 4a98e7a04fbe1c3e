// GCC calls no hook where code names a variable directly, rather than through a pointer, and none
// in the system's libraries. So `bobbin c++ --check` also gives each such variable pages of its
// own, and we take away the right to touch them.
#include "rt/check/objects.h"

#include <signal.h>
#include <sys/mman.h>
#include <ucontext.h>

#include <algorithm>

#include "loader/address_map.h"
#include "rt/check/export.h"
#include "rt/check/protocol.h"
#include "rt/check/symbols.h"
#include "rt/check/threads.h"
#include "rt/kernel/locks.h"
#include "rt/kernel/memory.h"
#include "rt/process/exit.h"
#include "rt/thread/destructors.h"

namespace bobbin::check {
namespace {

using kernel::Locked;
using kernel::locks;

struct Object {
  void (*destructor)(void*);
  void* argument;
  Variable variable;
  std::size_t size;       // whole granules, or less if others share the last
  std::size_t own_pages;  // in bytes; 0 if it shares them
  Event made;
  Event destroyed;
  Links<Object> links;

  bool is_thread_local() const { return variable.symbol->thread_local_storage; }
  bool contains(Word address) const { return address - variable.start < variable.symbol->size; }
};

constinit List<Object, &Object::links> dead;  // guarded by `locks.checks`
constinit kernel::SignalAction programs_action;

void protect(const Object& object, int protection) {
  if (object.own_pages == 0) return;
  kernel::protect(reinterpret_cast<void*>(object.variable.start), object.own_pages, protection);
}

void forget_if(auto unwanted) {
  const Locked locked(locks.checks);
  for (Object& object : dead) {
    if (!unwanted(object)) continue;
    unmark(object.variable.start, object.size);
    protect(object, PROT_READ | PROT_WRITE);
    dead.remove(object);
    kernel::destroy(&object);
  }
}

bool find_dead(Word address, Object& found) {
  const Locked locked(locks.checks);
  for (const Object& object : dead) {
    if (!object.contains(address)) continue;
    found = object;
    return true;
  }
  return false;
}

// An event's trace with one more instruction on top, made to look like a return address.
Trace with_frame(Word instruction, Event event) {
  Trace trace = {};
  trace.epoch = loader::libraries.removed;
  trace.addresses[trace.count++] = instruction + 2;
  for (const Word frame : event.trace ? event.trace->frames() : std::span<const Word>()) {
    if (frame != instruction && trace.count < Trace::kMaxFrames)
      trace.addresses[trace.count++] = frame;
  }
  return trace;
}

// Any other fault is the program's own: it happens again, with the program's handler back in place.
void on_fault(int /*signal*/, siginfo_t* info, void* saved) {
  const Word at = address(info->si_addr);
  if (Object object; !find_dead(at, object)) {
    kernel::set_action(SIGSEGV, &programs_action);
    if (info->si_code <= 0) raise(SIGSEGV);  // it was sent, and would not happen again
    return;
  }
  // Not every unwinder gets past a signal frame, and what it reports there is no return address.
  const auto counter = static_cast<Word>(arch::program_counter(*static_cast<ucontext_t*>(saved)));
  const Event event = happening(nullptr);
  const Trace trace = with_frame(counter, event);
  report_destroyed({at, 0, false, {&trace, event.thread}});
}

void catch_faults() {
  const kernel::SignalAction ours = {reinterpret_cast<void*>(on_fault), SA_SIGINFO};
  kernel::SignalAction old;
  kernel::set_action(SIGSEGV, &ours, &old);
  if (old.handler != ours.handler) programs_action = old;
}

void destroy(void* state) {
  Object& object = *static_cast<Object*>(state);
  object.destructor(object.argument);
  object.destroyed = happening(__builtin_return_address(0));
  const Locked locked(locks.checks);
  dead.push_front(object);
  if (object.own_pages != 0) catch_faults();
  mark(object.variable.start, object.size, State::kDestroyed);
  protect(object, PROT_NONE);
}

bool names_a_destructor(std::string_view name) {
  name = {name.data(), std::min(name.find('.'), name.size())};  // a clone has a suffix
  return name.starts_with("_Z") && name.ends_with("Ev") &&
         (name.find("D1") != name.npos || name.find("D2") != name.npos);
}

// What a registered function destroys, if that is certain: a program may register any function.
Variable destroyed_by(void (*function)(void*), void* argument) {
  const tls::Area& area = tls::Area::current();
  const loader::Library* home = loader::library_at(reinterpret_cast<void*>(function));
  if (!home) return {};
  const Symbols& symbols = Symbols::of(*home);
  const auto names =
      symbols.starting_at(false, reinterpret_cast<Word>(function) - home->image.bias);
  bool destructor = names.empty();  // such as one of libstdc++'s
  for (const Symbol& name : names) {
    destructor |= names_a_destructor(name.name);
    if (!std::string_view(name.name).starts_with(kArrayDestructor)) continue;
    const Symbol* array = symbols.variable_named(name.name + kArrayDestructor.size(), name);
    if (!array) return {};
    const Word base =
        array->thread_local_storage ? address(area.dtv[home->tls.id]) : home->image.bias;
    return {home, array, base + array->value};
  }
  const Variable variable = destructor ? variable_at(address(argument), area) : Variable();
  return variable.start == address(argument) ? variable : Variable();
}

// Null if the object cannot be watched.
Object* watch(void (*function)(void*), void* argument, const void* caller) {
  const Variable variable = destroyed_by(function, argument);
  if (!variable.symbol || variable.start % kGranule != 0) return nullptr;
  auto* object = kernel::create<Object>();
  if (!object) return nullptr;
  const Symbol& symbol = *variable.symbol;
  const std::size_t padded = align_up(symbol.size, kVariableAlignment);
  const bool alone = variable.start % kVariableAlignment == 0 &&
                     Symbols::of(*variable.library).is_alone_until(symbol, symbol.value + padded);
  const std::size_t size = align_down(symbol.size + (alone ? kGranule - 1 : 0), kGranule);
  const std::size_t pages = alone && kernel::page_size == kVariableAlignment ? padded : 0;
  *object = {function, argument, variable, size, pages, happening(caller), {}, {}};
  return object;
}

}  // namespace

void report_destroyed(const Access& access) {
  Object object;
  if (!find_dead(access.address, object)) return;
  const char* name = object.variable.symbol->name;
  {
    Report report("use-after-destruction");
    report.access(access).say(" of the ", object.is_thread_local() ? "thread_local" : "static");
    report.say(" `", name, "`");
    if (object.is_thread_local()) report.say(" of ").thread(object.made.thread);
    report.say(" after its destructor has run").at("used in", access.event);
    report.declaration(object.variable.library->absolute_path, name).at("made in", object.made);
    // The destructor is the innermost frame of the moment of death.
    const Trace death = with_frame(reinterpret_cast<Word>(object.destructor), object.destroyed);
    report
        .at(object.is_thread_local() ? "destroyed at the end of"
                                     : "destroyed at exit or dlclose, in",
            {&death, object.destroyed.thread})
        .finish(object.is_thread_local()
                    ? "Use it before the object that needs it is constructed, so that it is "
                      "destroyed after that one."
                    : "Join threads before exit and construct it before its users, or never "
                      "destroy it, as in: static T& x = *new T;");
  }
  revive(access.address);
}

void revive(Word address) {
  forget_if([&](const Object& object) { return object.contains(address); });
}

void forget_thread_locals(std::uint32_t thread) {
  forget_if(
      [&](const Object& each) { return each.is_thread_local() && each.made.thread == thread; });
}

void forget_variables_of(const loader::Library& library) {
  forget_if([&](const Object& object) { return object.variable.library == &library; });
}

CHECK_EXPORT int __cxa_thread_atexit_impl(void (*function)(void*), void* argument, void* owner) {
  Object* object = watch(function, argument, __builtin_return_address(0));
  thread::add_destructor(object ? destroy : function, object ? object : argument, owner);
  return 0;
}

CHECK_EXPORT int __cxa_atexit(void (*function)(void*), void* argument, void* owner) {
  Object* object = watch(function, argument, __builtin_return_address(0));
  const auto handler = reinterpret_cast<void*>(object ? destroy : function);
  return process::exit_handlers.add(reinterpret_cast<process::ExitHandlers::Function>(handler),
                                    object ? object : argument, owner);
}

}  // namespace bobbin::check
