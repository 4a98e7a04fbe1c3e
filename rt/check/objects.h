// use-after-destruction. Each static and thread_local object is marked dead once its destructor has
// returned.
#pragma once

#include "loader/library.h"
#include "rt/check/report.h"

namespace bobbin::check {

void report_destroyed(const Access& access);

// Placement new has made a new object in the storage of a destroyed one.
void revive(Word address);

// Before their memory goes to somebody else.
void forget_thread_locals(std::uint32_t thread);
void forget_variables_of(const loader::Library& library);

}  // namespace bobbin::check
