// getopt and getopt_long, with GNU's habits and messages.
//
// Options may follow operands. The operands that the scan has passed are kept together, and moved
// behind each option after it has been read, so that in the end they are last and `optind` is at
// the first of them.
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <algorithm>
#include <string_view>
#include <utility>

#include "rt/base/export.h"

BOBBIN_EXPORT char* optarg;
BOBBIN_EXPORT int optind;
BOBBIN_EXPORT int opterr;
BOBBIN_EXPORT int optopt;
constinit char* optarg = nullptr;
constinit int optind = 1;
constinit int opterr = 1;
constinit int optopt = '?';

namespace bobbin::misc {
namespace {

enum class Operands { kMoveToEnd, kStop, kReturn };
enum class Style { kGnu, kPosix, kLongOnly };

// What lasts from one call to the next.
struct Progress {
  bool started = false;
  Operands operands = Operands::kMoveToEnd;
  char* letters = nullptr;  // the rest of an argument such as -abc
  int passed_first = 0;
  int passed_end = 0;
  int culprit = 0;
};
constinit Progress progress;

bool is_operand(const char* argument) { return argument[0] != '-' || argument[1] == '\0'; }

class Scan {
 public:
  Scan(int count, char* const* arguments, const char* letters, const option* names, int* name_index,
       Style style)
      : count_(count),
        arguments_(const_cast<char**>(arguments)),
        letters_(letters + (letters[0] == '+' || letters[0] == '-' ? 1 : 0)),
        names_(names),
        name_index_(name_index),
        long_only_(style == Style::kLongOnly) {
    if (optind != 0 && progress.started) return;
    optind = std::max(optind, 1);
    const bool stop = letters[0] == '+' || style == Style::kPosix || getenv("POSIXLY_CORRECT");
    const Operands usual = stop ? Operands::kStop : Operands::kMoveToEnd;
    progress = {true,    letters[0] == '-' ? Operands::kReturn : usual,
                nullptr, optind,
                optind,  progress.culprit};
  }

  int next() {
    if (count_ < 1) return -1;
    optarg = nullptr;
    const bool in_argument = progress.letters && *progress.letters != '\0';
    const int result = in_argument ? read_letter() : read_argument();
    optopt = progress.culprit;
    return result;
  }

 private:
  // Moves the operands passed so far up to `optind`.
  void gather_operands() const {
    const int passed = progress.passed_end - progress.passed_first;
    std::rotate(arguments_ + progress.passed_first, arguments_ + progress.passed_end,
                arguments_ + optind);
    progress.passed_first = optind - passed;
    progress.passed_end = optind;
  }

  int read_argument() {
    // The program may have moved `optind`.
    optind = std::min(optind, count_);
    progress.passed_first = std::min(progress.passed_first, optind);
    progress.passed_end = std::min(progress.passed_end, optind);
    if (progress.operands == Operands::kMoveToEnd) {
      gather_operands();
      while (optind < count_ && is_operand(arguments_[optind])) progress.passed_end = ++optind;
    }
    if (optind < count_ && strcmp(arguments_[optind], "--") == 0) {
      ++optind;
      gather_operands();
      progress.passed_end = optind = count_;
    }
    if (optind == count_) {
      if (progress.passed_first != progress.passed_end) optind = progress.passed_first;
      return -1;
    }

    char* argument = arguments_[optind];
    if (is_operand(argument)) {
      if (progress.operands == Operands::kStop) return -1;
      optarg = arguments_[optind++];
      return 1;
    }
    if (names_ && argument[1] == '-') return read_name("--", argument + 2);
    const bool may_be_letters = strchr(letters_, argument[1]) != nullptr;
    if (names_ && long_only_ && (argument[2] != '\0' || !may_be_letters)) {
      const bool is_name = find_name({argument + 1, strcspn(argument + 1, "=")}) != nullptr;
      if (is_name || !may_be_letters) return read_name("-", argument + 1);
    }
    progress.letters = argument + 1;
    return read_letter();
  }

  int read_letter() {
    const char letter = *progress.letters++;
    char* rest = progress.letters;
    if (*rest == '\0') ++optind;
    const char* known = letter == ':' || letter == ';' ? nullptr : strchr(letters_, letter);
    if (!known) return refuse(letter, '?', "invalid option -- '%c'\n", letter);
    const bool introduces_name = names_ && letter == 'W' && known[1] == ';';  // -W x is --x
    if (known[1] != ':' && !introduces_name) return letter;

    progress.letters = nullptr;
    if (*rest != '\0') {
      optarg = rest;
      ++optind;
    } else if (introduces_name || known[2] != ':') {
      if (optind >= count_) {
        return refuse(letter, missing(), "option requires an argument -- '%c'\n", letter);
      }
      optarg = arguments_[optind++];
    }
    if (!introduces_name) return letter;
    --optind;
    long_only_ = false;
    return read_name("-W ", std::exchange(optarg, nullptr));
  }

  // The option of that name, or else the first of which it is an abbreviation.
  const option* find_name(std::string_view name) const {
    const option* found = nullptr;
    for (const option* known = names_; known->name; ++known) {
      if (known->name == name) return known;
      if (!found && std::string_view(known->name).starts_with(name)) found = known;
    }
    return found;
  }

  // Whether `name`, which found `found`, could as well stand for `other`.
  bool is_rival(std::string_view name, const option& found, const option& other) const {
    if (found.name == name || &other == &found) return false;
    const bool synonym =
        other.has_arg == found.has_arg && other.flag == found.flag && other.val == found.val;
    return std::string_view(other.name).starts_with(name) && (long_only_ || !synonym);
  }

  bool refuse_if_ambiguous(const char* prefix, const char* text, std::string_view name,
                           const option& found) const {
    const option* other = &found;
    while (other->name && !is_rival(name, found, *other)) ++other;
    if (!other->name) return false;
    refuse(0, '?', "option '%s%s' is ambiguous; possibilities: '%s%s'", prefix, text, prefix,
           found.name);
    for (; other->name && !quiet(); ++other) {
      if (is_rival(name, found, *other)) fprintf(stderr, " '%s%s'", prefix, other->name);
    }
    if (!quiet()) fputc('\n', stderr);
    return true;
  }

  // `text` is "name" or "name=value".
  int read_name(const char* prefix, char* text) {
    const std::string_view name(text, strcspn(text, "="));
    const option* found = find_name(name);
    ++optind;
    if (!found) return refuse(0, '?', "unrecognized option '%s%s'\n", prefix, text);
    if (refuse_if_ambiguous(prefix, text, name, *found)) return '?';

    if (text[name.size()] == '=') {
      if (found->has_arg == no_argument) {
        return refuse(found->val, '?', "option '%s%s' doesn't allow an argument\n", prefix,
                      found->name);
      }
      optarg = text + name.size() + 1;
    } else if (found->has_arg == required_argument) {
      if (optind >= count_) {
        return refuse(found->val, missing(), "option '%s%s' requires an argument\n", prefix,
                      found->name);
      }
      optarg = arguments_[optind++];
    }
    if (name_index_) *name_index_ = static_cast<int>(found - names_);
    if (!found->flag) return found->val;
    *found->flag = found->val;
    return 0;
  }

  bool quiet() const { return opterr == 0 || letters_[0] == ':'; }
  int missing() const { return letters_[0] == ':' ? ':' : '?'; }

  int refuse(int culprit, int result, const char* format, auto... values) const {
    progress.culprit = culprit;
    if (quiet()) return result;
    fprintf(stderr, "%s: ", arguments_[0]);
    fprintf(stderr, format, values...);
    return result;
  }

  int count_;
  char** arguments_;
  const char* letters_;
  const option* names_;
  int* name_index_;
  bool long_only_;
};

}  // namespace

BOBBIN_EXPORT int getopt(int count, char* const* arguments, const char* letters) noexcept {
  return Scan(count, arguments, letters, nullptr, nullptr, Style::kGnu).next();
}

// The getopt of a program that asks for strict POSIX.
BOBBIN_EXPORT int __posix_getopt(int count, char* const* arguments, const char* letters) noexcept {
  return Scan(count, arguments, letters, nullptr, nullptr, Style::kPosix).next();
}

BOBBIN_EXPORT int getopt_long(int count, char* const* arguments, const char* letters,
                              const option* names, int* index) noexcept {
  return Scan(count, arguments, letters, names, index, Style::kGnu).next();
}

BOBBIN_EXPORT int getopt_long_only(int count, char* const* arguments, const char* letters,
                                   const option* names, int* index) noexcept {
  return Scan(count, arguments, letters, names, index, Style::kLongOnly).next();
}

}  // namespace bobbin::misc
