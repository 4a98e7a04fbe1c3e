// Unformatted input and output of wide characters.
#include "rt/libc/stdio/wide.h"

#include <errno.h>
#include <limits.h>

#include <array>

#include "rt/base/export.h"
#include "rt/libc/stdio/transcode.h"

namespace bobbin::stdio {
namespace {

size_t encode(char* bytes, wchar_t c) {
  const wchar_t* text = &c;
  return transcode_one(text, bytes);
}

wint_t put_character(Stream& stream, wchar_t c) {
  return write_wide(stream, &c, 1) ? static_cast<wint_t>(c) : WEOF;
}

wchar_t* get_line(Stream& stream, wchar_t* line, int size) {
  if (size <= 0 || !stream.takes_wide()) return nullptr;
  int count = 0;
  while (count < size - 1 && (count == 0 || line[count - 1] != L'\n')) {
    const wint_t c = get_wide(stream);
    if (c == WEOF) {
      if (count == 0 || (!stream.has(Stream::kAtEnd) && errno != EAGAIN)) return nullptr;
      break;
    }
    line[count++] = static_cast<wchar_t>(c);
  }
  line[count] = L'\0';
  return line;
}

}  // namespace

// As in glibc, a character that the locale lacks comes out as a question mark.
bool write_wide(Stream& stream, const wchar_t* text, size_t size) {
  const int saved_errno = errno;
  const wchar_t* const end = text + size;
  while (text != end) {
    std::array<char, 512> bytes;
    size_t used = 0;
    for (; text != end && used + MB_LEN_MAX <= bytes.size(); ++text) {
      const size_t count = encode(&bytes[used], *text);
      used += count != kInvalidCharacter ? count : encode(&bytes[used], L'?');
    }
    errno = saved_errno;
    if (!stream.write_all({bytes.data(), used})) return false;
  }
  return true;
}

wint_t get_wide(Stream& stream) {
  mbstate_t state{};
  while (true) {
    const std::string_view bytes = stream.peek();
    if (bytes.empty()) {
      if (mbsinit(&state) == 0) stream.fail(EILSEQ);
      return WEOF;
    }
    wchar_t c = 0;
    const size_t result = mbrtowc(&c, bytes.data(), 1, &state);
    if (result == kInvalidCharacter) {
      stream.fail(EILSEQ);
      return WEOF;
    }
    stream.skip(1);
    if (result != kIncompleteCharacter) return static_cast<wint_t>(c);
  }
}

bool unget_wide(Stream& stream, wchar_t c) {
  std::array<char, MB_LEN_MAX> bytes;
  size_t count = encode(bytes.data(), c);
  if (count == kInvalidCharacter) return false;
  while (count != 0 && stream.unget(bytes[count - 1])) --count;
  return count == 0;
}

}  // namespace bobbin::stdio

using namespace bobbin::stdio;

BOBBIN_EXPORT int fwide(FILE* file, int mode) noexcept {
  const auto wanted = static_cast<Orientation>(mode < 0 ? -1 : mode > 0 ? 1 : 0);
  return static_cast<int>(Operation(file)->orient(wanted));
}

BOBBIN_EXPORT wint_t fputwc_unlocked(wchar_t c, FILE* file) {
  return Stream::of(file).takes_wide() ? put_character(Stream::of(file), c) : WEOF;
}

// Unlike fputwc, this works on a stream of bytes too. Programs that use std::wcout after std::cout
// depend on that.
BOBBIN_EXPORT wint_t putwc_unlocked(wchar_t c, FILE* file) {
  Stream& stream = Stream::of(file);
  if (stream.takes_wide()) return put_character(stream, c);
  return stream.put(static_cast<int>(c)) == EOF ? WEOF : static_cast<wint_t>(c);
}

BOBBIN_EXPORT int fputws_unlocked(const wchar_t* text, FILE* file) {
  Stream& stream = Stream::of(file);
  return stream.takes_wide() && write_wide(stream, text, wcslen(text)) ? 1 : -1;
}

BOBBIN_EXPORT wint_t fgetwc_unlocked(FILE* file) {
  return Stream::of(file).takes_wide() ? get_wide(Stream::of(file)) : WEOF;
}
BOBBIN_ALIAS(getwc_unlocked, fgetwc_unlocked);

BOBBIN_EXPORT wchar_t* fgetws_unlocked(wchar_t* line, int size, FILE* file) {
  return get_line(Stream::of(file), line, size);
}

BOBBIN_EXPORT wint_t ungetwc(wint_t c, FILE* file) {
  const Operation stream(file);
  return stream->takes_wide() && c != WEOF && unget_wide(*stream, static_cast<wchar_t>(c)) ? c
                                                                                           : WEOF;
}

BOBBIN_EXPORT wint_t fputwc(wchar_t c, FILE* file) { return fputwc_unlocked(c, &*Operation(file)); }
BOBBIN_EXPORT wint_t putwc(wchar_t c, FILE* file) { return putwc_unlocked(c, &*Operation(file)); }
BOBBIN_EXPORT wint_t putwchar(wchar_t c) { return putwc(c, stdout); }
BOBBIN_EXPORT wint_t putwchar_unlocked(wchar_t c) { return putwc_unlocked(c, stdout); }
BOBBIN_EXPORT wint_t fgetwc(FILE* file) { return fgetwc_unlocked(&*Operation(file)); }
BOBBIN_EXPORT wint_t getwchar() { return fgetwc(stdin); }
BOBBIN_EXPORT wint_t getwchar_unlocked() { return fgetwc_unlocked(stdin); }
BOBBIN_ALIAS(getwc, fgetwc);

BOBBIN_EXPORT int fputws(const wchar_t* text, FILE* file) {
  return fputws_unlocked(text, &*Operation(file));
}

BOBBIN_EXPORT wchar_t* fgetws(wchar_t* line, int size, FILE* file) {
  return get_line(*Operation(file), line, size);
}
