// Calendar time: zones from a rule and from a file, the hours that clocks skip or repeat, and dates
// as text.
// flags: -D_FILE_OFFSET_BITS=64 -D_TIME_BITS=64
#define _GNU_SOURCE
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <wchar.h>

void show_narrow_time(void);

static void show(const char* format, const struct tm* fields) {
  char text[200];
  printf("%.*s\n", (int)strftime(text, sizeof text, format, fields), text);
}

static void show_local(time_t time) { show("  %a %F %T %Z %z day %j", localtime(&time)); }

static void show_made(int month, int day, int hour, int is_dst) {
  struct tm fields = {0, 30, hour, day, month - 1, 124, .tm_isdst = is_dst};
  printf("  %lld", (long long)mktime(&fields));
  show(" %F %R %Z", &fields);
}

static void use_zone(const char* zone) {
  setenv("TZ", zone, 1);
  tzset();
  printf("%s: %s %s %ld %d\n", zone, tzname[0], tzname[1], timezone, daylight);
}

// One change, at 2^24 seconds, from "OLD" one hour east to "NEW" two hours east.
static void write_zone_file(void) {
  static const char bytes[] =
      "TZif\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
      "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\2\0\0\0\10"
      "\1\0\0\0\1"
      "\0\0\x0e\x10\0\0\0\0\x1c\x20\0\4"
      "OLD\0NEW";
  FILE* file = fopen("zone", "w");
  fwrite(bytes, 1, sizeof bytes, file);
  fclose(file);
  setenv("TZDIR", ".", 1);
}

static void parse(const char* text, const char* format) {
  struct tm fields = {0};
  const char* rest = strptime(text, format, &fields);
  printf("%s: rest [%s] ", format, rest ? rest : "no match");
  show(rest ? "%a %F %T %z day %j" : "-", &fields);
}

int main(void) {
  use_zone("CET-1CEST,M3.5.0,M10.5.0/3");
  show_local(1711846799);
  show_local(1711846800);
  show_local(5000000000);
  show_made(3, 31, 2, -1);  // skipped
  show_made(10, 27, 2, 1);  // repeated
  show_made(10, 27, 2, 0);
  show_made(7, 1, 12, 0);  // by the winter clock
  show_made(14, -3, 49, -1);
  use_zone("<+1030>-10:30<+11>-11,M10.1.0,M4.1.0");
  show_local(1704067200);
  write_zone_file();
  use_zone("zone");
  show_local((1 << 24) - 1);
  show_local(1 << 24);

  const time_t times[] = {-2208988801, 951782400, 1609459200, 1735516800 + 13 * 3600};
  for (int at = 0; at < 4; ++at) {
    struct tm* fields = gmtime(&times[at]);
    show("%c|%C %y|%G-W%V-%u|%U %W|%r|%-d %_m %^a %#p %6Y %10B|%q %%", fields);
    printf("  %d %s", timegm(fields) == times[at], asctime(fields));
  }
  const time_t never = 0x7fffffffffffffff;
  printf("%s %.0f\n", gmtime(&never) ? "fits" : strerrorname_np(errno), difftime(-never, never));
  wchar_t wide[11];
  printf("%zu ", wcsftime(wide, 10, L"%F", gmtime(times)));
  printf("%zu %ls\n", wcsftime(wide, 11, L"%F", gmtime(times)), wide);

  parse("29 feb 2024 12:05 AM -03:30 and more", "%d %B %Y %I:%M %p %z");
  parse("2024 10 Tue", "%Y %W %a");
  parse("68-060", "%y-%j");
  parse("2024-13-01", "%F");
  show_narrow_time();
}
