#pragma once

static int constructed;
static __thread int* relocated = &constructed;
static __thread int zero;

__attribute__((constructor)) static void construct(void) { constructed = 1; }

int is_fresh(void) {
  const int fresh = relocated == &constructed && zero == 0 && constructed;
  relocated = &zero;
  zero = 1;
  return fresh;
}
