// The engine of the scanf family. A directive is
//
//     % [position$] [*] [width] [m] [length] conversion
#pragma once

#include <cstdarg>

#include "rt/libc/number/conversions.h"
#include "rt/libc/stdio/directive.h"
#include "rt/libc/stdio/scan_numbers.h"
#include "rt/libc/stdio/scan_text.h"
#include "rt/libc/stdio/va_list.h"

namespace bobbin::stdio {

// The three sets of names that glibc's headers choose from. Before C99 took the letter for
// floating point, GNU's %as meant what %ms means now.
enum class ScanDialect : std::uint8_t { kGnu, kC99, kC23 };

template <class Char>
class Scanner {
 public:
  Scanner(ScanInput<Char> input, const Char* format, va_list list, ScanDialect dialect)
      : input_(input),
        format_(format),
        arguments_(list),
        first_argument_(list),
        dialect_(dialect) {}

  // Returns the number of values stored, or EOF if the input ended before the first.
  int run() {
    Outcome outcome = Outcome::kMatched;
    while (*format_ != 0 && outcome == Outcome::kMatched) {
      input_.limit_field(0);
      const Char c = *format_++;
      if (is_space<Char>(static_cast<int>(c))) {
        input_.skip_spaces();
      } else {
        outcome = c == '%' ? convert(parse_field()) : match(c);
      }
    }
    return outcome == Outcome::kInputEnded && stored_ == 0 ? EOF : stored_;
  }

 private:
  enum class Outcome : std::uint8_t { kMatched, kMismatch, kInputEnded };

  struct Field {
    void* place = nullptr;  // Null if the value is not to be stored.
    std::size_t width = 0;
    Length length = Length::kDefault;
    unsigned conversion = 0;
    bool allocates = false;
  };

  Outcome match(Char expected) {
    const int c = input_.peek();
    if (c == EOF) return Outcome::kInputEnded;
    if (number::code_of(c) != number::code_of(expected)) return Outcome::kMismatch;
    input_.advance();
    return Outcome::kMatched;
  }

  Field parse_field() {
    Field field;
    const int position = parse_position(format_);
    bool stores = true;
    for (; *format_ == '*' || *format_ == '\'' || *format_ == 'I'; ++format_) {
      stores &= *format_ != '*';
    }
    field.width = static_cast<std::size_t>(std::max(parse_count(format_), 0));
    field.allocates = *format_ == 'm' || (*format_ == 'a' && dialect_ == ScanDialect::kGnu &&
                                          (number::folded(format_[1]) == 's' || format_[1] == '['));
    if (field.allocates) ++format_;
    field.length = parse_length(format_);
    field.conversion = number::code_of(*format_);
    if (*format_ != 0) ++format_;
    if (stores && field.conversion != '%' && field.conversion != 0)
      field.place = argument(position);
    return field;
  }

  // All arguments are pointers, so finding one by its position needs no table.
  void* argument(int position) {
    if (position == kNextArgument) return arguments_.next<void*>();
    VaList list = first_argument_;
    while (--position > 0) list.next<void*>();
    return list.next<void*>();
  }

  Outcome convert(const Field& field) {
    if (field.conversion == 0) return Outcome::kMismatch;
    if (field.conversion == 'n') {
      if (field.place != nullptr) store_integer(field.place, field.length, input_.taken());
      return Outcome::kMatched;
    }
    if (field.conversion != '[' && number::folded(field.conversion) != 'c') input_.skip_spaces();
    if (field.conversion == '%') return match('%');

    if (field.allocates && field.place != nullptr) *static_cast<void**>(field.place) = nullptr;
    if (input_.peek() == EOF) return Outcome::kInputEnded;
    if (!read_value(field)) return Outcome::kMismatch;
    if (field.place != nullptr) ++stored_;
    return Outcome::kMatched;
  }

  bool read_value(const Field& field) {
    input_.limit_field(field.width);
    switch (field.conversion) {
      case 'd':
        return read_integer<long, long long>(field, 10);
      case 'i':
        return read_integer<long, long long>(field, 0);
      case 'u':
        return read_integer(field, 10);
      case 'o':
        return read_integer(field, 8);
      case 'x':
      case 'X':
        return read_integer(field, 16);
      case 'b':
        return dialect_ == ScanDialect::kC23 && read_integer(field, 2);
      case 'p':
        return read_pointer(field);
      case 'c':
      case 's':
      case '[':
        return field.length >= Length::kLong ? read_text<wchar_t>(field) : read_text<char>(field);
      case 'C':
      case 'S':
        return read_text<wchar_t>(field);
      default:
        return is_float_conversion(field.conversion) && read_float(field);
    }
  }

  // As in glibc, a number saturates at the range of a long, and is then cut down to size.
  template <class Long = unsigned long, class Longest = unsigned long long>
  bool read_integer(const Field& field, unsigned base) {
    auto value =
        scan_integer(input_, base,
                     dialect_ == ScanDialect::kC23 ? number::Dialect::kC23 : number::Dialect::kC99);
    if (!value) return false;
    const Longest bits = field.length == Length::kLongest ? value->template narrow<Longest>()
                                                          : value->template narrow<Long>();
    if (value->out_of_range) errno = ERANGE;
    if (field.place != nullptr) {
      store_integer(field.place, field.length, static_cast<std::uint64_t>(bits));
    }
    return true;
  }

  bool read_pointer(Field field) {
    field.length = Length::kLong;
    if (input_.peek() != '(') return read_integer(field, 16);
    for (const char c : std::string_view("(nil)")) {
      if (match(c) != Outcome::kMatched) return false;
    }
    store<void*>(field, nullptr);
    return true;
  }

  bool read_float(const Field& field) {
    FloatToken<Char> token(input_);
    const char* const text = token.scan();
    if (text == nullptr) return false;
    if (field.length == Length::kLongest) {
      store(field, number::to_float<long double, char>(text, nullptr));
    } else if (field.length == Length::kLong) {
      store(field, number::to_float<double, char>(text, nullptr));
    } else {
      store(field, number::to_float<float, char>(text, nullptr));
    }
    return true;
  }

  template <class Value>
  static void store(const Field& field, Value value) {
    if (field.place != nullptr) *static_cast<Value*>(field.place) = value;
  }

  template <class Stored>
  bool read_text(const Field& field) {
    if (field.conversion == '[') {
      ScanSet<Char> set;
      return set.parse(format_) &&
             read_while<Stored>(field, [&](int c) { return set.contains(number::code_of(c)); });
    }
    const bool takes_spaces = number::folded(field.conversion) == 'c';
    return read_while<Stored>(field, [&](int c) { return takes_spaces || !is_space<Char>(c); });
  }

  // The width counts whole characters, however many bytes they have.
  template <class Stored, class Predicate>
  bool read_while(const Field& field, Predicate matches) {
    const bool is_string = number::folded(field.conversion) != 'c';
    const std::size_t limit = field.width != 0 ? field.width : is_string ? SIZE_MAX : 1;
    input_.limit_field(0);
    ScanStore<Char, Stored> text(field.place, field.allocates);
    std::size_t count = 0;
    for (int c = 0; count < limit && (c = input_.peek()) != EOF && matches(c);) {
      input_.advance();
      if (!text.add(static_cast<Char>(c))) return false;
      if (!text.inside_character()) ++count;
    }
    if (count != 0) text.finish(is_string);
    return count != 0;
  }

  ScanInput<Char> input_;
  const Char* format_;
  VaList arguments_;
  VaList first_argument_;
  ScanDialect dialect_;
  int stored_ = 0;
};

template <class Char>
int scan(const Char* text, const Char* format, va_list list, ScanDialect dialect) {
  return Scanner<Char>(ScanInput<Char>(text), format, list, dialect).run();
}

template <class Char>
int scan(FILE* file, const Char* format, va_list list, ScanDialect dialect) {
  const Operation stream(file);
  if (!(std::is_same_v<Char, char> ? stream->takes_bytes() : stream->takes_wide())) return EOF;
  return Scanner<Char>(ScanInput<Char>(*stream), format, list, dialect).run();
}

}  // namespace bobbin::stdio

// Exports scanf, fscanf, sscanf and their v forms, as `prefix` + [v][f|s] + `stem`. The symbols are
// named with asm, because the system's headers rename the plain ones.
#define BOBBIN_SCAN_FAMILY(prefix, stem, Char, dialect)                            \
  BOBBIN_SCAN_PAIR(prefix, stem, dialect, stdin, const Char* format)               \
  BOBBIN_SCAN_PAIR(prefix, f##stem, dialect, file, FILE* file, const Char* format) \
  BOBBIN_SCAN_PAIR(prefix, s##stem, dialect, text, const Char* text, const Char* format)

#define BOBBIN_SCAN_PAIR(prefix, name, dialect, source, ...)                                     \
  BOBBIN_EXPORT int name##dialect(__VA_ARGS__, ...) asm(prefix #name);                           \
  BOBBIN_EXPORT int v##name##dialect(__VA_ARGS__, va_list list) asm(prefix "v" #name);           \
  int v##name##dialect(__VA_ARGS__, va_list list) {                                              \
    return bobbin::stdio::scan(source, format, list, bobbin::stdio::ScanDialect::dialect);       \
  }                                                                                              \
  int name##dialect(__VA_ARGS__, ...) {                                                          \
    BOBBIN_WITH_VA_LIST(                                                                         \
        format, bobbin::stdio::scan(source, format, list, bobbin::stdio::ScanDialect::dialect)); \
  }
