// printf's arguments, in order or by number.
//
// A va_list can only be read from front to back, and only by one who knows each type. So the first
// directive with a position (%2$s) makes us read the whole format for the types, and then all
// arguments into a table.
#pragma once

#include <algorithm>
#include <cstdarg>
#include <cstdint>
#include <span>

#include "rt/libc/number/float_format.h"
#include "rt/libc/stdio/directive.h"
#include "rt/libc/stdio/va_list.h"

namespace bobbin::stdio {

// Where the toolchain has two formats for long double, the entry point says which is meant.
using FloatReader = number::Unpacked (*)(VaList&);

template <class Float>
number::Unpacked read_float(VaList& list) {
  return number::unpack(list.next<Float>());
}

enum class ArgumentType : std::uint8_t { kNone, kInt, kWord, kLongLong, kDouble, kLongDouble };

inline ArgumentType argument_type(const Directive& directive) {
  switch (directive.conversion) {
    case 'd':
    case 'i':
    case 'u':
    case 'o':
    case 'x':
    case 'X':
    case 'b':
    case 'B':
      if (directive.length == Length::kLongest) return ArgumentType::kLongLong;
      return directive.length == Length::kLong ? ArgumentType::kWord : ArgumentType::kInt;
    case 'c':
    case 'C':
      return ArgumentType::kInt;
    case 's':
    case 'S':
    case 'p':
    case 'n':
      return ArgumentType::kWord;  // Every Linux ABI passes a pointer as it does a long.
    default:
      if (!is_float_conversion(directive.conversion)) return ArgumentType::kNone;
      return directive.length == Length::kLongest ? ArgumentType::kLongDouble
                                                  : ArgumentType::kDouble;
  }
}

struct Argument {
  ArgumentType type = ArgumentType::kInt;  // The guess for a position that the format skips.
  std::int64_t integer = 0;
  number::Unpacked real;

  template <class Pointee>
  [[nodiscard]] Pointee* pointer() const {
    return reinterpret_cast<Pointee*>(static_cast<std::intptr_t>(integer));
  }
};

class Arguments {
 public:
  Arguments(va_list list, FloatReader read_long_double)
      : list_(list), from_start_(list), read_long_double_(read_long_double) {}

  // The result is valid until the next call.
  const Argument& get(int position, ArgumentType type) {
    if (position == kNextArgument) position = ++taken_;
    if (table_ != nullptr) return table_[position - 1];
    read(list_, type, current_);
    return current_;
  }

  [[nodiscard]] bool need_table_for(const Directive& directive) const {
    return std::max({directive.position, directive.width_position, directive.precision_position}) >
               0 &&
           table_ == nullptr;
  }

  // Returns the highest position that `format` uses, and notes the types that `table` has room for.
  template <class Char>
  [[gnu::noinline, gnu::cold]] static int survey(const Char* format, std::span<Argument> table) {
    int taken = 0;
    int highest = 0;
    const auto note = [&](int position, ArgumentType type) {
      if (position == kNoArgument || type == ArgumentType::kNone) return;
      if (position == kNextArgument) position = ++taken;
      highest = std::max(highest, position);
      if (!table.empty()) table[static_cast<std::size_t>(position - 1)].type = type;
    };
    while (*format != 0) {
      if (*format++ != '%') continue;
      const Directive directive = parse_directive(format);
      note(directive.width_position, ArgumentType::kInt);
      note(directive.precision_position, ArgumentType::kInt);
      note(directive.position, argument_type(directive));
    }
    return highest;
  }

  // `table` has the size that `survey` gave, and must outlive this object's use.
  template <class Char>
  [[gnu::cold]] void use_table(const Char* format, std::span<Argument> table) {
    std::fill(table.begin(), table.end(), Argument{});
    survey(format, table);
    for (Argument& argument : table) read(from_start_, argument.type, argument);
    table_ = table.data();
  }

 private:
  void read(VaList& list, ArgumentType type, Argument& argument) const {
    if (type == ArgumentType::kInt) {
      argument.integer = list.next<int>();
    } else if (type == ArgumentType::kWord) {
      argument.integer = list.next<long>();
    } else {
      read_large(list, type, argument);
    }
  }

  [[gnu::noinline]] void read_large(VaList& list, ArgumentType type, Argument& argument) const {
    if (type == ArgumentType::kLongLong) {
      argument.integer = list.next<long long>();
    } else {
      argument.real =
          type == ArgumentType::kDouble ? read_float<double>(list) : read_long_double_(list);
    }
  }

  VaList list_;
  VaList from_start_;
  FloatReader read_long_double_;
  Argument current_;
  const Argument* table_ = nullptr;
  int taken_ = 0;
};

}  // namespace bobbin::stdio
