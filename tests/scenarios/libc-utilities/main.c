// Sorting, searching, random numbers, options and patterns give the same results as glibc's, even
// where the standards leave them open.
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <fnmatch.h>
#include <getopt.h>
#include <libgen.h>
#include <search.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int comparisons;
static int by_first_byte(const void* left, const void* right) {
  ++comparisons;
  return *(const char*)left - *(const char*)right;
}

// Many items tie, and the hash shows their order.
static void sort(size_t count, size_t size) {
  char* items = malloc(count * size);
  for (size_t at = 0; at < count * size; ++at) items[at] = (char)(rand() % 16);
  comparisons = 0;
  qsort(items, count, size, by_first_byte);
  uint32_t hash = 0;
  for (size_t at = 0; at < count * size; ++at) hash = hash * 31 + items[at];
  printf("%zu of %zu bytes: %08x after %d comparisons\n", count, size, hash, comparisons);
  free(items);
}

static void show_random(void) {
  unsigned seed = 7;
  int32_t state[16];
  printf("%d ", rand());
  srandom(0xdeadbeef);
  printf("%ld %d ", random(), rand_r(&seed));
  char* before = initstate(3, (char*)state, sizeof state);
  printf("%ld ", random());
  setstate(before);
  printf("%ld ", random());
  srand48(-2);
  printf("%.15f ", drand48());
  printf("%ld\n", mrand48());
}

static int by_value(const void* left, const void* right) {
  return (int)((intptr_t)left - (intptr_t)right);
}

static intptr_t previous, sum;
static int deepest;
static void visit(const void* node, VISIT when, int depth) {
  const intptr_t key = *(const intptr_t*)node;
  if (when != postorder && when != leaf) return;
  if (key <= previous) puts("out of order");
  sum += previous = key;
  if (depth > deepest) deepest = depth;
}

static void keep(void* key) {}

static void show_tree(void) {
  void* root = NULL;
  for (intptr_t key = 1; key <= 1000; ++key) tsearch((void*)key, &root, by_value);
  for (int round = 0; round < 700; ++round)
    tdelete((void*)(intptr_t)(rand() % 1000), &root, by_value);
  twalk(root, visit);
  printf("sum %ld, balanced %d, found %d %d\n", (long)sum, deepest < 18,
         tfind((void*)1000, &root, by_value) != NULL, tfind((void*)1001, &root, by_value) != NULL);
  tdestroy(root, keep);
}

static void scan(const char* letters, const char* words) {
  static const struct option names[] = {{"all", no_argument, NULL, 'a'},
                                        {"base", required_argument, NULL, 'b'},
                                        {"bare", optional_argument, NULL, 'c'},
                                        {0}};
  char line[100];
  char* arguments[20] = {"program"};
  int count = 1;
  for (char* word = strtok(strcpy(line, words), " "); word; word = strtok(NULL, " "))
    arguments[count++] = word;
  optind = 0;
  for (int found; (found = getopt_long(count, arguments, letters, names, NULL)) != -1;) {
    printf("%c(%s) ", found == 1 ? '1' : found, optarg ? optarg : "");
  }
  while (optind < count) printf("[%s]", arguments[optind++]);
  puts("");
}

int main(void) {
  setvbuf(stdout, NULL, _IONBF, 0);
  dup2(STDOUT_FILENO, STDERR_FILENO);
  show_random();
  const size_t sizes[] = {1, 4, 8, 20, 100};
  for (int at = 0; at < 5; ++at) sort(30 + 111 * at, sizes[at]);
  show_tree();

  scan("ab:c::", "x -abone y --base two -c z --bare=3 -- -a");
  scan("+ab:", "-a x -b");
  scan("-:ab:", "x -q -b");
  scan("ab:", "-q --ba --all=1 --none --base");

  const struct {
    const char *pattern, *name;
    int flags;
  } matches[] = {{"*.[ch]", "a/b.c", 0},
                 {"*.[ch]", "a/b.c", FNM_PATHNAME},
                 {"*/?b", "a/.b", FNM_PATHNAME},
                 {"*/?b", "a/.b", FNM_PATHNAME | FNM_PERIOD},
                 {"[!]a-c]\\*", "d*", 0},
                 {"[[:digit:]x]", "X", 0},
                 {"A*", "abc/d", FNM_CASEFOLD | FNM_PATHNAME | FNM_LEADING_DIR},
                 {"[a", "[a", 0}};
  for (int at = 0; at < 8; ++at)
    printf("%d", fnmatch(matches[at].pattern, matches[at].name, matches[at].flags));

  const char* paths[] = {"", "/", "//", "a", "/a", "a//b/", "///a"};
  for (int at = 0; at < 7; ++at) {
    char first[8], second[8];
    printf(" %s|%s", dirname(strcpy(first, paths[at])), basename(strcpy(second, paths[at])));
  }
  const uint32_t network = (htonl)(0x01020304);
  printf("\n%d %lld %d\n", div(-7, 2).rem, lldiv(1LL << 40, -3).quot, *(const char*)&network);
}
