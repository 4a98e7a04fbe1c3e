// The "C" locale: its classes of characters, its conventions, and conversions that know only ASCII.
#define _GNU_SOURCE
#include <ctype.h>
#include <errno.h>
#include <iconv.h>
#include <langinfo.h>
#include <libintl.h>
#include <limits.h>
#include <locale.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uchar.h>
#include <wchar.h>
#include <wctype.h>

// Prints the members of a class as ranges. The macro, the function and the wide forms must agree.
#define SHOW_CLASS(name)                                                                  \
  printf(#name ":");                                                                      \
  for (int code = -128, before = 0; code < 256; ++code) {                                 \
    int (*volatile function)(int) = is##name;                                             \
    const int member = is##name(code) != 0;                                               \
    if (member != !!function(code) || member != !!isw##name(code) ||                      \
        member != !!iswctype(code, wctype(#name)) || member != !!is##name##_l(code, c)) { \
      printf(" (%d?)", code);                                                             \
    }                                                                                     \
    if (member != before) printf(member ? " %d" : "-%d", member ? code : code - 1);       \
    before = member;                                                                      \
  }                                                                                       \
  puts("")

static void* uses_global_locale(void* unused) {
  return uselocale(NULL) == LC_GLOBAL_LOCALE ? "global" : "own";
}

static void convert(const char* to, const char* from, char* text, size_t room) {
  char bytes[16];
  char* out = bytes;
  size_t left = strlen(text);
  iconv_t converter = iconv_open(to, from);
  const int failed = iconv(converter, &text, &left, &out, &room) == (size_t)-1;
  printf("%s to %s: %s, %zu left,", from, to, failed ? strerrorname_np(errno) : "done", left);
  for (char* byte = bytes; byte < out; ++byte) printf(" %02hhx", *byte);
  printf(" (%d)\n", iconv_close(converter));
}

int main(void) {
  locale_t c = newlocale(LC_ALL_MASK, "POSIX", NULL);
  SHOW_CLASS(alnum);
  SHOW_CLASS(alpha);
  SHOW_CLASS(blank);
  SHOW_CLASS(cntrl);
  SHOW_CLASS(digit);
  SHOW_CLASS(graph);
  SHOW_CLASS(lower);
  SHOW_CLASS(print);
  SHOW_CLASS(punct);
  SHOW_CLASS(space);
  SHOW_CLASS(upper);
  SHOW_CLASS(xdigit);
  printf("%c %c %d %d %x %c %d\n", toupper('q'), tolower_l('Q', c), toupper(EOF), tolower(-23),
         towupper(0xe9), towctrans('a', wctrans("toupper")), wcswidth(L"abc", 2));

  printf("%s %s %d ", setlocale(LC_ALL, NULL), setlocale(LC_TIME, "POSIX"),
         !setlocale(LC_ALL, "xx_YY"));
  printf("%s\n", newlocale(LC_ALL_MASK, "xx_YY", NULL) ? "accepted" : strerrorname_np(errno));
  pthread_t thread;
  void* other;
  uselocale(c);
  pthread_create(&thread, NULL, uses_global_locale, NULL);
  pthread_join(thread, &other);
  printf("this thread: %s, a new one: %s\n", (char*)uses_global_locale(NULL), (char*)other);

  const struct lconv* conventions = localeconv();
  printf("[%s] [%s] %d", conventions->decimal_point, conventions->grouping,
         conventions->int_n_sign_posn == CHAR_MAX);
  const nl_item items[] = {CODESET, RADIXCHAR, THOUSEP,    DAY_4,   MON_9,
                           PM_STR,  D_T_FMT,   T_FMT_AMPM, YESEXPR, ERA};
  for (int at = 0; at < 10; ++at) printf(" [%s]", nl_langinfo(items[at]));

  wchar_t wide[8];
  char narrow[8];
  char16_t unit;
  mbstate_t state = {0};
  const char* text = "abc\xe9";
  printf("\n%zu %zd %zd %zd %d ", MB_CUR_MAX, mbrtowc(wide, "a", 0, &state),
         mbrtoc16(&unit, "a", 1, &state), wcrtomb(narrow, 0xe9, &state), wctob(0xe9));
  printf("%zd ", mbsrtowcs(wide, &text, 2, &state));
  printf("%c %zd %zd ", *text, mbstowcs(NULL, "abc", 0), wcstombs(narrow, L"ab", 8));
  printf("%s %zd\n", narrow, wcstombs(narrow, L"a\x100", 8));

  bindtextdomain("bobbin", "/somewhere");
  printf("%s %s %s %s ", gettext("thread"), ngettext("key", "keys", 2),
         bindtextdomain("bobbin", NULL), textdomain(NULL));
  puts(textdomain("bobbin"));

  printf("%s\n",
         iconv_open("UTF-8", "no such") == (iconv_t)-1 ? strerrorname_np(errno) : "accepted");
  convert("UTF-8", "UTF-8", "a\xf0\x9f\xa7\xb5", 16);
  convert("UTF-8", "UTF-8", "a\xc0\x80", 16);
  convert("UTF-8", "UTF-8", "a\xe2\x82", 16);
  convert("ASCII", "UTF-8", "a\xc3\xa9", 16);
  convert("UTF-8", "ASCII", "abc", 2);
}
