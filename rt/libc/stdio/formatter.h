// The definition of `format`, for the two files that instantiate it.
#pragma once

#include <array>
#include <cerrno>
#include <climits>
#include <cstring>
#include <cwchar>
#include <string_view>

#include "rt/libc/number/parse_integer.h"
#include "rt/libc/stdio/format.h"
#include "rt/libc/stdio/number_text.h"
#include "rt/libc/stdio/transcode.h"

namespace bobbin::stdio {

inline constexpr int kMaxPosition = 4096;  // NL_ARGMAX

template <class Char>
class Formatter {
 public:
  Formatter(Output<Char>& output, va_list list, number::Rounding rounding,
            FloatReader read_long_double)
      : output_(output), arguments_(list, read_long_double), rounding_(rounding) {}

  // Returns 0 or an error number.
  int run(const Char* const format) {
    const Char* next = format;
    const Char* const end = format + Traits::length(format);
    while (true) {
      const Char* const literal = next;
      next = find_directive(next, end);
      output_.put(literal, static_cast<std::size_t>(next - literal));
      if (next == end) return 0;

      const Char* const source = next++;
      if (convert_bare(next)) continue;
      Directive directive = parse_directive(next);
      if (directive.overflowed) return EOVERFLOW;
      if (arguments_.need_table_for(directive)) [[unlikely]] {
        const auto count = static_cast<std::size_t>(Arguments::survey(format, {}));
        if (count > kMaxPosition) return EOVERFLOW;
        void* const table = __builtin_alloca(count * sizeof(Argument) + 1);
        arguments_.use_table(format, {static_cast<Argument*>(table), count});
      }
      if (!take_amounts(directive)) return EOVERFLOW;
      if (const int error = convert(directive, source, next); error != 0) return error;
    }
  }

 private:
  static constexpr bool kWide = std::is_same_v<Char, wchar_t>;
  using Traits = std::char_traits<Char>;
  using OtherChar = std::conditional_t<kWide, char, wchar_t>;

  // Between directives there is usually too little text to be worth a call.
  static const Char* find_directive(const Char* next, const Char* end) {
    for (int i = 0; i < 8; ++i, ++next) {
      if (*next == '%' || next == end) return next;
    }
    const Char* const found = Traits::find(next, static_cast<std::size_t>(end - next), '%');
    return found != nullptr ? found : end;
  }

  // Most directives are a bare %s, %d or %u, or those for a long, and need no parsing or layout.
  bool convert_bare(const Char*& next) {
    if (*next == 's' && !kWide) {
      const auto* text = arguments_.get(kNextArgument, ArgumentType::kWord).pointer<const Char>();
      put_string(Directive{}, text);
      ++next;
      return true;
    }
    const bool is_long = *next == 'l' || *next == 'z';
    const Char conversion = next[is_long ? 1 : 0];
    if (conversion != 'd' && conversion != 'u') return false;
    next += is_long ? 2 : 1;

    const ArgumentType type = is_long ? ArgumentType::kWord : ArgumentType::kInt;
    const number::Integer value =
        integer_of(arguments_.get(kNextArgument, type).integer,
                   is_long ? Length::kLong : Length::kDefault, conversion == 'd');
    std::array<char, 24> digits;
    char* const end = digits.data() + digits.size();
    char* first = number::write_decimal(end, value.magnitude);
    if (first == end || value.negative) *--first = value.negative ? '-' : '0';
    output_.put_ascii(first, static_cast<std::size_t>(end - first));
    return true;
  }

  // Fetches a width or precision that was given as *. Returns false if the width is too large.
  bool take_amounts(Directive& directive) {
    if (directive.width_position != kNoArgument) {
      const std::int64_t width =
          arguments_.get(directive.width_position, ArgumentType::kInt).integer;
      if (width == INT_MIN) return false;
      directive.left_aligned |= width < 0;
      directive.width = static_cast<int>(std::max(width, -width));
    }
    if (directive.precision_position != kNoArgument) {
      const Argument& precision = arguments_.get(directive.precision_position, ArgumentType::kInt);
      directive.precision = std::max(static_cast<int>(precision.integer), kNoPrecision);
    }
    return true;
  }

  int convert(Directive& directive, const Char* source, const Char* source_end) {
    const ArgumentType type = argument_type(directive);
    if (type == ArgumentType::kNone) return convert_without_argument(directive, source, source_end);

    const Argument& argument = arguments_.get(directive.position, type);
    const bool wide = directive.length >= Length::kLong || directive.upper_case();
    switch (number::folded(directive.conversion)) {
      case 's':
        return wide ? put_string(directive, argument.pointer<const wchar_t>())
                    : put_string(directive, argument.pointer<const char>());
      case 'c':
        return put_character(directive, static_cast<int>(argument.integer), wide);
      case 'n':
        store_integer(argument.pointer<void>(), directive.length, output_.total());
        return 0;
      case 'p':
        if (argument.integer == 0) {
          directive.precision = kNoPrecision;
          return put_string(directive, "(nil)");
        }
        directive.alternate = true;
        directive.length = Length::kLong;
        break;
      default:
        break;
    }
    if (type >= ArgumentType::kDouble) {
      put_float(directive, argument.real);
    } else {
      put_integer(directive, argument.integer);
    }
    return 0;
  }

  int convert_without_argument(Directive& directive, const Char* source, const Char* source_end) {
    switch (directive.conversion) {
      case 0:
        return EINVAL;
      case '%':
        output_.fill('%', 1);
        return 0;
      case 'm':
        return put_error(directive, errno);
      default:  // Like glibc, show what we do not understand.
        output_.put(source, static_cast<std::size_t>(source_end - source));
        return 0;
    }
  }

  [[gnu::cold]] int put_error(Directive& directive, int error) {
    const char* const text = directive.alternate ? strerrorname_np(error) : strerror(error);
    if (text != nullptr) return put_string(directive, text);
    directive.conversion = 'd';
    put_integer(directive, error);
    return 0;
  }

  // Puts spaces on the proper side of the `size` characters that `put_content` writes.
  template <class Action>
  void pad(const Directive& directive, std::size_t size, Action put_content) {
    const std::size_t spaces = shortfall(directive, size);
    if (!directive.left_aligned) output_.fill(' ', spaces);
    put_content();
    if (directive.left_aligned) output_.fill(' ', spaces);
  }

  static std::size_t shortfall(const Directive& directive, std::size_t size) {
    return std::max(static_cast<std::size_t>(directive.width), size) - size;
  }

  [[gnu::noinline]] void put_number(const Directive& directive, const NumberText& text) {
    const bool with_zeros = directive.zero_padded && !directive.left_aligned;
    const std::size_t zeros = with_zeros ? shortfall(directive, text.size()) : 0;
    pad(directive, text.size() + zeros, [&] {
      output_.put_ascii(text.prefix().data(), text.prefix().size());
      output_.fill('0', zeros);
      for (const NumberText::Run& run : text) {
        output_.put_ascii(run.text, run.size);
        output_.fill('0', run.zeros);
      }
    });
  }

  // Cuts a value down to its declared size, then extends it again, with or without its sign.
  static number::Integer integer_of(std::int64_t value, Length length, bool is_signed) {
    static constexpr std::array<std::uint8_t, 5> kSurplusBits{56, 48, 32,
                                                              64 - CHAR_BIT * sizeof(long), 0};
    const int surplus = kSurplusBits[static_cast<std::size_t>(length)];
    const std::int64_t top = value << surplus;
    if (is_signed && top < 0) return {-static_cast<std::uint64_t>(top >> surplus), true};
    return {static_cast<std::uint64_t>(top) >> surplus, false};
  }

  [[gnu::noinline]] void put_integer(Directive& directive, std::int64_t bits) {
    const bool is_signed = directive.conversion == 'd' || directive.conversion == 'i';
    const number::Integer value = integer_of(bits, directive.length, is_signed);
    if (!is_signed && directive.conversion != 'p') directive.positive_sign = 0;
    if (directive.precision >= 0) directive.zero_padded = false;
    NumberText text;
    text.set_integer(directive, value.magnitude, value.negative);
    put_number(directive, text);
  }

  // Not inlined, so that the stack taken for the digits is given back at once.
  [[gnu::noinline]] void put_float(Directive& directive, const number::Unpacked& value) {
    NumberText text;
    if (value.kind != number::FloatKind::kFinite) {
      directive.zero_padded = false;
      text.set_not_finite(directive, value);
    } else if (number::folded(directive.conversion) == 'a') {
      text.set_hexadecimal(directive, value, rounding_);
    } else {
      const auto conversion = NumberText::decimal_conversion(directive, value);
      void* const storage = __builtin_alloca(conversion.storage_size());
      text.set_decimal(directive, value.negative, conversion.run(storage, rounding_));
    }
    put_number(directive, text);
  }

  [[gnu::noinline]] void put_padded(const Directive& directive, const Char* text,
                                    std::size_t size) {
    pad(directive, size, [&] { output_.put(text, size); });
  }

  [[gnu::noinline]] int put_character(const Directive& directive, int value, bool wide) {
    std::array<Char, MB_LEN_MAX> text;
    text[0] = static_cast<Char>(value);
    std::size_t size = 1;
    if (wide != kWide) {
      const std::array<OtherChar, 2> other{static_cast<OtherChar>(value)};
      const OtherChar* next = other.data();
      size = transcode_one(next, text.data());
      if (size == kInvalidCharacter) return EILSEQ;
    }
    put_padded(directive, text.data(), size);
    return 0;
  }

  template <class Source>
  int put_string(const Directive& directive, const Source* text) {
    const auto limit = static_cast<std::size_t>(directive.precision);  // Huge if there is none.
    if (text == nullptr) return put_string(directive, limit < 6 ? "" : "(null)");
    if constexpr (!std::is_same_v<Source, Char>) {
      const std::size_t size = transcode<Char>(text, limit, nullptr);
      if (size == kInvalidCharacter) return EILSEQ;
      pad(directive, size, [&] { transcode(text, limit, &output_); });
    } else if (directive.precision >= 0) {
      const Char* const end = Traits::find(text, limit, 0);  // strnlen would be one more to link
      put_padded(directive, text, end ? static_cast<std::size_t>(end - text) : limit);
    } else if constexpr (kWide) {
      put_padded(directive, text, wcslen(text));
    } else {
      put_padded(directive, text, strlen(text));
    }
    return 0;
  }

  Output<Char>& output_;
  Arguments arguments_;
  number::Rounding rounding_;
};

template <class Char>
int format(Output<Char>& output, const Char* text, va_list list, number::Rounding rounding,
           FloatReader read_long_double) {
  int error = text == nullptr ? EINVAL
                              : Formatter<Char>(output, list, rounding, read_long_double).run(text);
  if (!output.flush()) return -1;
  if (error == 0 && output.total() > INT_MAX) error = EOVERFLOW;
  if (error == 0) return static_cast<int>(output.total());
  errno = error;
  return -1;
}

}  // namespace bobbin::stdio
