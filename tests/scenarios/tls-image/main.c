// PT_TLS describes a template. Each thread's block starts as a copy of its p_filesz bytes (.tdata),
// followed by zeros up to p_memsz (.tbss). Neither size need be round. A runtime that reuses a
// finished thread's memory must restore both parts, so each thread here dirties every byte.
//
// covers: B4
// link: static-pie
// axes: compiler linker model link
#define _GNU_SOURCE
#include <string.h>

#include "../segments.h"
#include "../support.h"

__thread char word[7] = "thread";
__thread const char* relocated = "pointer";
__thread char zeros[9001];

static int fresh_threads;

static void check_and_dirty(void) {
  bool fresh = strcmp(word, "thread") == 0 && strcmp(relocated, "pointer") == 0;
  for (size_t i = 0; i < sizeof zeros; i++) fresh = fresh && zeros[i] == 0;
  fresh_threads += fresh;
  memset(word, '!', sizeof word - 1);
  memset(zeros, '!', sizeof zeros);
  relocated = "dirty";
}

int main(void) {
  show("an initialised variable lies in the copied part",
       offset_in_tls(word) < tls_segment()->p_filesz);
  show("a zero one lies after it", offset_in_tls(zeros) >= tls_segment()->p_filesz);
  check_and_dirty();
  printf("main's copy is now %s, the image still %s\n", word, tls_image() + offset_in_tls(word));
  for (int i = 0; i < 9; i++) in_thread(check_and_dirty);
  printf("%d of 10 threads started fresh\n", fresh_threads);
}
