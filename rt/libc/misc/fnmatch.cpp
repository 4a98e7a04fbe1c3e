// fnmatch: the shell's patterns, without the extended ones of FNM_EXTMATCH.
#include <errno.h>
#include <fnmatch.h>
#include <wctype.h>

#include <string_view>

#include "rt/base/export.h"
#include "rt/base/text.h"
#include "rt/kernel/errno.h"
#include "rt/libc/locale/ascii.h"
#include "rt/libc/locale/current.h"
#include "rt/libc/locale/utf8.h"

namespace bobbin::misc {
namespace {

class Matcher {
 public:
  Matcher(const char* name, int flags) : name_(name), flags_(flags) {}

  // After a mismatch only the latest star need take one more letter, since anything that an earlier
  // star could take, it can too. So the time is at most the product of the two lengths.
  bool matches(const char* pattern) const {
    const char* text = name_;
    const char* after_star = nullptr;
    const char* star_end = nullptr;
    for (;;) {
      if (*pattern == '*') {
        if (is_hidden(text)) return false;
        after_star = ++pattern;
        star_end = text;
      } else if (*pattern == '\0' && (*text == '\0' || (has(FNM_LEADING_DIR) && *text == '/'))) {
        return true;
      } else if (*pattern != '\0' && *text != '\0' && matches_one(pattern, text)) {
        take(text);
      } else if (after_star && *star_end != '\0' && !is_separator(star_end)) {
        pattern = after_star;
        take(star_end);
        text = star_end;
      } else {
        return false;
      }
    }
  }

 private:
  enum class Verdict { kNo, kYes, kNotASet };
  static constexpr int kStray = 1 << 24;  // beyond every character

  bool has(int flag) const { return (flags_ & flag) != 0; }
  bool is_separator(const char* text) const { return has(FNM_PATHNAME) && *text == '/'; }
  bool is_hidden(const char* text) const {
    return has(FNM_PERIOD) && *text == '.' && (text == name_ || is_separator(text - 1));
  }

  // Steps over one character and gives its code. A byte that is no UTF-8 stands for itself.
  int take(const char*& text) const {
    if (utf8_ && !ascii::is_ascii(*text)) {
      const locale::Decoded next = locale::decode_utf8(text, locale::kLongestUtf8);
      text += next.error == 0 ? next.size : 1;
      return next.error == 0 ? static_cast<int>(next.code)
                             : kStray | static_cast<unsigned char>(text[-1]);
    }
    return static_cast<unsigned char>(*text++);
  }

  int fold(int letter) const {
    return has(FNM_CASEFOLD) ? static_cast<int>(towlower(static_cast<wint_t>(letter))) : letter;
  }

  // Takes one letter of the pattern, perhaps escaped. Gives 0 at its end.
  int take_letter(const char*& pattern) const {
    if (*pattern == '\\' && !has(FNM_NOESCAPE)) ++pattern;
    return *pattern == '\0' ? 0 : fold(take(pattern));
  }

  // The same within a set, where [.x.] and [=x=] also stand for x.
  int take_member(const char*& pattern) const {
    const bool named = pattern[0] == '[' && (pattern[1] == '.' || pattern[1] == '=') &&
                       pattern[2] != '\0' && pattern[3] == pattern[1] && pattern[4] == ']';
    if (!named) return take_letter(pattern);
    pattern += 5;
    return fold(static_cast<unsigned char>(pattern[-3]));
  }

  // The name in a [:name:] that starts here.
  static std::string_view class_name(const char* pattern) {
    if (pattern[0] != '[' || pattern[1] != ':') return {};
    const char* end = pattern + 2;
    while (ascii::is_lower(*end)) ++end;
    return end[0] == ':' && end[1] == ']' ? std::string_view(pattern + 2, end) : std::string_view();
  }

  // `pattern` starts after the '[', and is left after the ']'.
  Verdict is_in_set(const char*& pattern, int letter) const {
    const bool negated = *pattern == '!' || *pattern == '^';
    if (negated) ++pattern;
    bool found = false;
    do {
      if (const std::string_view name = class_name(pattern); !name.empty()) {
        const wctype_t type = wctype(Text<8>().add(name).c_str());
        if (type == 0 && !found) return Verdict::kNo;
        found = found || iswctype(static_cast<wint_t>(letter), type) != 0;
        pattern += name.size() + 4;
        continue;
      }
      const int first = take_member(pattern);
      if (first == 0) return Verdict::kNotASet;
      const bool range = pattern[0] == '-' && pattern[1] != ']' && pattern[1] != '\0';
      const int last = range ? take_member(++pattern) : first;
      found = found || (fold(letter) >= first && fold(letter) <= last);
    } while (*pattern != ']');
    ++pattern;
    return found != negated ? Verdict::kYes : Verdict::kNo;
  }

  // Takes one element of the pattern.
  bool matches_one(const char*& pattern, const char* text) const {
    const bool wild = !is_separator(text) && !is_hidden(text);
    const int letter = take(text);
    if (*pattern == '?') {
      ++pattern;
      return wild;
    }
    if (*pattern == '[') {
      const char* rest = pattern + 1;
      if (const Verdict verdict = is_in_set(rest, letter); verdict != Verdict::kNotASet) {
        pattern = rest;
        return wild && verdict == Verdict::kYes;
      }
    }
    return take_letter(pattern) == fold(letter);
  }

  const char* name_;
  int flags_;
  bool utf8_ = locale::is_utf8();
};

}  // namespace

BOBBIN_EXPORT int fnmatch(const char* pattern, const char* name, int flags) {
  if ((flags & FNM_EXTMATCH) != 0) return kernel::fail(EINVAL);
  return Matcher(name, flags).matches(pattern) ? 0 : FNM_NOMATCH;
}

}  // namespace bobbin::misc
