// Streams on files, pipes and memory keep their place through reading, writing and pushing back.
// flags: -Wno-format
#define _GNU_SOURCE
#include <errno.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wchar.h>

#define SHOW(call) printf("%s: %lld\n", #call, (long long)(call))
#define SHOW_ERROR(call) (errno = 0, printf("%s: %lld %#m\n", #call, (long long)(call)))

static unsigned next_random(void) {
  static unsigned state = 1;
  state = state * 1103515245 + 12345;
  return state >> 8;
}

// Random operations on a file must agree with the same on an array.
static int count_disagreements(int buffering) {
  enum { kSize = 30000 };
  static char model[kSize], data[kSize], small_buffer[200];
  FILE* file = tmpfile();
  setvbuf(file, buffering == _IOLBF ? small_buffer : NULL, buffering, sizeof small_buffer);
  fwrite(model, 1, kSize, file);
  long place = kSize;
  int wrong = 0;
  for (int step = 0; step < 1000; ++step) {
    const long near = place - next_random() % 50;
    const long target = next_random() % 2 && near >= 0 ? near : next_random() % kSize;
    const int origin = next_random() % 3;
    fseek(file, target - (origin == SEEK_SET ? 0 : origin == SEEK_CUR ? place : kSize), origin);
    place = target;
    size_t size = next_random() % (next_random() % 8 ? 40 : 10000);
    if (size > (size_t)(kSize - place)) size = kSize - place;
    if (next_random() % 3 == 0) {
      for (size_t i = 0; i < size; ++i) model[place + i] = (char)next_random();
      wrong += fwrite(model + place, 1, size, file) != size;
    } else {
      wrong += fread(data, 1, size, file) != size || memcmp(data, model + place, size) != 0;
      if (size != 0 && next_random() % 4 == 0)
        wrong += ungetc('?', file) != '?' || getc(file) != '?';
    }
    place += size;
    wrong += ftell(file) != place;
  }
  return wrong + fclose(file);
}

static void files(void) {
  FILE* file = fopen("notes", "w");
  fputs("one\ntwo\n", file);
  SHOW(__fpending(file));
  SHOW_ERROR(getc(file));
  SHOW(ferror_unlocked(file));
  file = freopen("notes", "a", file);
  SHOW(ftell(file));
  for (int i = 0; i < 10000; ++i) putc_unlocked('x', file);
  fclose(file);
  SHOW_ERROR(fopen("notes", "wx") != NULL);
  SHOW_ERROR(fopen("notes", "q") != NULL);

  file = fopen("notes", "r");
  char line[8];
  printf("fgets: %s", fgets(line, sizeof line, file));
  fpos_t second;
  fgetpos(file, &second);
  fflush(file);
  SHOW(lseek(fileno(file), 0, SEEK_CUR));
  char* text = NULL;
  size_t capacity = 0;
  for (int i = 0; i < 3; ++i) SHOW(getline(&text, &capacity, file));
  free(text);
  SHOW(feof_unlocked(file));
  for (int i = 0; i < 200; ++i) ungetc(i, file);
  int in_order = !feof(file);
  for (int i = 199; i >= 0; --i) in_order &= getc_unlocked(file) == i;
  SHOW(in_order);
  fsetpos(file, &second);
  SHOW(getc(file) == 't');
  fseeko64(file, 5LL << 30, SEEK_SET);
  SHOW(ftello64(file));
  fclose(file);

  file = fopen("/dev/full", "w");
  fputs("lost", file);
  SHOW_ERROR(fclose(file));
}

static void wide_characters(void) {
  FILE* file = fopen("notes", "w+");
  SHOW(fwide(file, 0));
  fwprintf(file, L"%d wide\n", 42);
  fputws(L"line\n", file);
  SHOW(fwide(file, -1));
  SHOW(fputs("bytes", file));
  rewind(file);
  int number = 0;
  SHOW(fwscanf(file, L"%d wide ", &number) + number);
  ungetwc(getwc(file), file);
  wchar_t line[8];
  printf("fgetws: %ls", fgetws(line, 8, file));
  fclose(file);
  remove("notes");
}

static ssize_t shout(void* prefix, const char* data, size_t size) {
  printf("%s%.*s\n", (char*)prefix, (int)size, data);
  return size;
}

static void memory_and_pipes(void) {
  char fixed[8] = "abc";
  FILE* file = fmemopen(fixed, sizeof fixed, "a+");
  fputs("de", file);
  rewind(file);
  SHOW(getc(file) == 'a' && strcmp(fixed, "abcde") == 0);
  SHOW_ERROR(fseek(file, 9, SEEK_SET));
  SHOW_ERROR(fileno(file));
  fclose(file);

  char* grown = NULL;
  size_t size = 1;
  file = open_memstream(&grown, &size);
  fflush(file);
  SHOW(size + strlen(grown));
  fprintf(file, "%20000s", "end");
  fflush(file);
  SHOW(size + strlen(grown));
  fseek(file, 1, SEEK_SET);
  fputs("ab", file);
  size = 77;
  fflush(NULL);  // Like exit, this must leave the two variables alone.
  SHOW(size);
  fclose(file);
  printf("memstream: %zu [%s]\n", size, grown);
  free(grown);

  file = fopencookie("cookie: ", "w", (cookie_io_functions_t){.write = shout});
  fputs("gathered ", file);
  fputs("in one write", file);
  fclose(file);

  FILE* first = popen("cat", "w");
  file = popen("echo from a child; exit 3", "r");
  char line[32];
  printf("popen: %s", fgets(line, sizeof line, file));
  fflush(stdout);
  fputs("through cat\n", first);
  SHOW(pclose(first));
  SHOW(pclose(file) >> 8);
}

int main(void) {
  SHOW(count_disagreements(_IOFBF));
  SHOW(count_disagreements(_IOLBF));
  SHOW(count_disagreements(_IONBF));
  files();
  wide_characters();
  memory_and_pipes();
}
