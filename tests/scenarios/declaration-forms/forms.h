// Seen by both translation units.
#pragma once

struct Widget {
  static thread_local int member;
};

template <typename T>
thread_local int per_type = 0;

inline thread_local int inline_variable = 0;

static thread_local int internal = 0;

void count_in_other_file();
