// The "C" locale's characters. Nothing beyond ASCII is in any class or has another case.
#pragma once

namespace bobbin::ascii {

constexpr bool is_between(auto code, char first, char last) {
  return static_cast<unsigned>(code) - static_cast<unsigned>(first) <=
         static_cast<unsigned>(last - first);
}

constexpr bool is_ascii(auto code) { return is_between(code, 0, 0x7f); }
constexpr bool is_digit(auto code) { return is_between(code, '0', '9'); }
constexpr bool is_upper(auto code) { return is_between(code, 'A', 'Z'); }
constexpr bool is_lower(auto code) { return is_between(code, 'a', 'z'); }
constexpr bool is_alpha(auto code) { return is_upper(code) || is_lower(code); }
constexpr bool is_space(auto code) { return code == ' ' || is_between(code, '\t', '\r'); }

template <class Code>
constexpr Code to_lower(Code code) {
  return is_upper(code) ? static_cast<Code>(code - 'A' + 'a') : code;
}

template <class Code>
constexpr Code to_upper(Code code) {
  return is_lower(code) ? static_cast<Code>(code - 'a' + 'A') : code;
}

}  // namespace bobbin::ascii
