// With LANG=C.UTF-8, the user's own locale reads and writes UTF-8, and knows Unicode's characters.
// env: LC_ALL=C.UTF-8
// glibc: it stays in "C" unless the locale is installed, in the byte order of the target.
#define _GNU_SOURCE
#include <fnmatch.h>
#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <uchar.h>
#include <wchar.h>
#include <wctype.h>

#include "checks.h"

static void choosing(void) {
  CHECK(MB_CUR_MAX == 1 && same(setlocale(LC_CTYPE, ""), "C.UTF-8"));
  char* mixed = strdup(setlocale(LC_ALL, NULL));
  puts(mixed);
  CHECK(same(setlocale(LC_ALL, "POSIX"), "C") && same(setlocale(LC_ALL, mixed), mixed));
  CHECK(same(setlocale(LC_ALL, "C.utf8"), "C.utf8") && same(setlocale(LC_ALL, ""), "C.UTF-8"));
  CHECK(MB_CUR_MAX == 6 && same(nl_langinfo(CODESET), "UTF-8"));
  free(mixed);

  locale_t copy = duplocale(LC_GLOBAL_LOCALE);
  locale_t c = newlocale(LC_ALL_MASK, "C", NULL);
  uselocale(c);
  CHECK(MB_CUR_MAX == 1 && !iswalpha(L'é') && iswalpha_l(L'é', copy));
  CHECK(same(nl_langinfo_l(CODESET, copy), "UTF-8") && towupper_l(L'é', c) == L'é');
  uselocale(LC_GLOBAL_LOCALE);
  freelocale(copy);
  freelocale(c);
  passed("choosing");
}

static void converting(void) {
  mbstate_t state = {0};
  wchar_t wide[8];
  char bytes[16];
  CHECK(mbrtowc(wide, "\xe2\x82", 2, &state) == (size_t)-2 && !mbsinit(&state));
  CHECK(mbrtowc(wide, "\xac!", 2, &state) == 1 && wide[0] == L'€' && mbsinit(&state));
  const char* const wrong[] = {"\x80", "\xc0\x80", "\xe0\x80\x80", "\xed\xa0\x80", "\xc3("};
  for (int at = 0; at < 5; ++at) FAILS((int)mbstowcs(wide, wrong[at], 8), EILSEQ);
  FAILS((int)wcrtomb(bytes, 0xd800, &state), EILSEQ);
  CHECK(mbstowcs(wide, "aé€🧵", 8) == 4 && wcscmp(wide, L"aé€🧵") == 0);
  CHECK(wcstombs(NULL, wide, 0) == 10 && wcstombs(bytes, wide, 5) == 3);
  CHECK(wcstombs(bytes, wide, 11) == 10 && same(bytes, "aé€🧵"));

  const char* next = bytes;
  CHECK(mbsnrtowcs(wide, &next, 4, 8, &state) == 2 && next == bytes + 4);
  CHECK(mbsrtowcs(wide, &next, 8, &state) == 2 && !next && wcscmp(wide, L"€🧵") == 0);

  char16_t pair[2];
  CHECK(mbrtoc16(pair, "🧵", 4, &state) == 4 && mbrtoc16(pair + 1, "", 0, &state) == (size_t)-3);
  CHECK(c16rtomb(bytes, pair[0], &state) == 0 && c16rtomb(bytes, pair[1], &state) == 4);
  CHECK(memcmp(pair, u"🧵", 4) == 0 && memcmp(bytes, "🧵", 4) == 0);
  char8_t units[2];
  CHECK(mbrtoc8(units, "é", 2, &state) == 2 && mbrtoc8(units + 1, "", 0, &state) == (size_t)-3);
  CHECK(c8rtomb(bytes, units[0], &state) == 0 && c8rtomb(bytes, units[1], &state) == 2);
  CHECK(memcmp(bytes, "é", 2) == 0);
  passed("converting");
}

static void streams(void) {
  FILE* file = tmpfile();
  wchar_t word[8];
  CHECK(fwprintf(file, L"%s\u2003%ls\n", "été", L"漢字") == 7);
  rewind(file);
  CHECK(fgetwc(file) == L'é' && ungetwc(L'🧵', file) == L'🧵');
  CHECK(fwscanf(file, L"%7ls ", word) == 1 && wcscmp(word, L"🧵té") == 0);
  CHECK(fgetws(word, 8, file) && wcscmp(word, L"漢字\n") == 0);
  CHECK(sscanf("né ici", "%7ls", word) == 1 && wcscmp(word, L"né") == 0);
  fclose(file);
  printf("[%5ls] [%.3ls] [%lc]\n", L"né", L"ééé", L'€');
  passed("streams");
}

static void characters(void) {
  CHECK(iswalpha(L'漢') && iswupper(L'Ж') && iswpunct(L'€') && !iswspace(0xa0) && !iswprint(0x378));
  CHECK(towupper(L'ÿ') == L'Ÿ' && towlower(L'Ā') == L'ā' && towlower(L'ā') == L'ā');
  CHECK(wcswidth(L"e\u0301漢🧵", 9) == 5 && wcscasecmp(L"ÉTÉ", L"été") == 0);
  CHECK(fnmatch("?t[à-ï]", "été", 0) == 0 && fnmatch("*[[:upper:]]", "éÉ", 0) == 0);
  CHECK(fnmatch("É*", "été", FNM_CASEFOLD) == 0 && fnmatch("a?b", "a\377b", 0) == 0);
  passed("characters");
}

int main(void) {
  choosing();
  converting();
  streams();
  characters();
}
