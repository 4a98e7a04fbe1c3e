// The string functions agree with plain loops at every length and alignment, and never touch the
// page after a string. Enough bytes pass through them for a processor's widest vectors to be
// chosen. flags: -fno-builtin
#define _GNU_SOURCE
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <wchar.h>

enum { kArea = 1 << 16, kLongest = 700 };

static int failures;
#define CHECK(condition) \
  ((condition) || ++failures > 9 ? 0 : printf("line %d fails at size %d\n", __LINE__, size))

// The end of some memory, with a forbidden page after it.
static char* fence(void) {
  char* start = mmap(NULL, 2 * kArea, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mprotect(start, kArea, PROT_READ | PROT_WRITE);
  return start + kArea;
}

static char letter(int index) { return (char)(0x81 + index % 113); }

static void check_size(char* left_end, char* right_end, int size) {
  char* text = left_end - size - 1;
  char* copy = right_end - size - 1 - size % 5 * 13;
  for (int at = 0; at < size; ++at) text[at] = letter(at);
  text[size] = 0;
  copy[-1] = '<';
  CHECK(stpcpy(copy, text) == copy + size && copy[-1] == '<');
  CHECK(strlen(text) == size && strnlen(text, -1) == size && strnlen(text, size / 2) == size / 2);
  CHECK(strcmp(text, copy) == 0 && strcmp(copy, text) == 0 && memcmp(text, copy, size + 1) == 0);
  CHECK(!memchr(text, 'x', size + 1) && !memrchr(text, 'x', size + 1) && !strchr(text, 'x'));
  CHECK(strchr(text, 0) == text + size && rawmemchr(text, 0) == text + size);
  CHECK(!strstr(text, "\x81x") && !memmem(text, size + 1, "x", 1));

  for (int at = size - 1; at >= 0; at -= 1 + size / 3) {
    text[at] = 'x';
    CHECK(memchr(text, 'x', size) == text + at && !memchr(text, 'x', at));
    CHECK(strchr(text, 'x') == text + at && strrchr(text, 'x') == text + at);
    CHECK(memcmp(text, copy, size) < 0 && memcmp(text, copy, at) == 0);
    CHECK(strcmp(copy, text) > 0 && strncmp(copy, text, at) == 0 &&
          strncmp(copy, text, at + 1) > 0);
    CHECK(strstr(text, text + at) == text + at && strcspn(text, "xy") == at);
    text[at] = letter(at);
  }

  int wrong = 0;
  const int shift = 1 + size % 67;
  memmove(text - shift, text, size);
  for (int at = 0; at < size; ++at) wrong += text[at - shift] != letter(at);
  memmove(text, text - shift, size);
  for (int at = 0; at < size; ++at) wrong += text[at] != letter(at);
  memset(copy, 0xfe, size);
  for (int at = 0; at < size; ++at) wrong += copy[at] != (char)0xfe;
  CHECK(wrong == 0 && text[size] == 0 && copy[-1] == '<' && copy[size] == 0);
}

// A search that tried every place in turn would compare 10^11 bytes here.
static void search_repetitive_text(void) {
  enum { kText = 1 << 20, kNeedle = 1 << 18 };
  char* text = calloc(kText + 1, 1);
  memset(text, 'a', kText);
  text[kText - kNeedle / 2] = 'b';
  const char* needle = text + kText - kNeedle;
  printf("found at %td %td %td\n", strstr(text, needle) - text, strcasestr(text, needle) - text,
         (char*)memmem(text, kText, needle, kNeedle) - text);
  free(text);
}

static int sign(int value) { return (value > 0) - (value < 0); }

static void show_the_rest(void) {
  char line[] = ",a,,b;c";
  char fields[] = "a,,b";
  char* rest = fields;
  for (char* word = strtok(line, ",;"); word; word = strtok(NULL, ",;")) printf("<%s>", word);
  for (char* word; (word = strsep(&rest, ","));) printf("[%s]", word);

  char out[32] = "........";
  const long padded = stpncpy(out, "ab", 4) - out;
  printf("\n%ld %d %s ", padded, out[3], out + 4);
  printf("%s ", strncat(strcat(out, "cd"), "efgh", 2));
  printf("%td ", (char*)memccpy(out, "xy:z", ':', 4) - out);
  printf("%zu %s\n", strxfrm(out, "key", sizeof out), out);
  printf("%d %d %zu %s\n", strcasecmp("MiXed", "mIxED"), sign(strncasecmp("aBc", "Abd", 3)),
         strspn("aabc", "ba"), strpbrk("hello", "ol"));

  const char* versions[] = {"000", "00", "01", "010", "09", "0", "1", "9", "10", "a9", "a10"};
  for (int at = 0; at < 10; ++at) printf("%d ", sign(strverscmp(versions[at], versions[at + 1])));

  printf("\n%s; %s; %s\n", strerror(0), strerror(EHWPOISON), strerrorname_np(EAGAIN));
  printf("%s; %s\n", strerror(-5), strerror_r(4000, out, 16));

  wchar_t wide[64] = L"";
  wchar_t* place;
  wmemset(wide, L'-', 37);
  wcscat(wide, L"one two");
  printf("%zu %td %td %d %d ", wcslen(wide), wcsstr(wide, L"-one") - wide,
         wcsrchr(wide, L'o') - wide, sign(wcscmp(L"\x100", L"\xff")), wcscasecmp(L"Ab", L"aB"));
  printf("%ls\n", wcstok(wide, L"- ", &place));
}

int main(void) {
  char* left_end = fence();
  char* right_end = fence();
  for (int round = 0; round < 2; ++round) {
    for (int size = 0; size < kLongest; size += 1 + size / 150)
      check_size(left_end, right_end, size);
    for (int size = 4000; size < 60000; size = size * 2 + 7) check_size(left_end, right_end, size);
    if (round == 0) search_repetitive_text();
  }
  printf("%d failures\n", failures);
  show_the_rest();
}
