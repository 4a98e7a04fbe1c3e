#include "toolchain/support/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <clocale>
#include <cwchar>
#include <cwctype>

namespace bobbin::toolchain {

Strings& operator+=(Strings& list, const Strings& more) {
  list.insert(list.end(), more.begin(), more.end());
  return list;
}

Strings operator+(Strings list, const Strings& more) {
  list += more;
  return list;
}

bool has(const Strings& list, std::string_view item) { return std::ranges::contains(list, item); }

Strings split(std::string_view text, std::string_view separators) {
  Strings pieces;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
    if (end > start) pieces.emplace_back(text.substr(start, end - start));
    start = end + 1;
  }
  return pieces;
}

Strings lines_of(std::string_view text) {
  Strings lines;
  for (std::size_t start = 0; start < text.size(); start += lines.back().size() + 1) {
    lines.emplace_back(text.substr(start, text.find('\n', start) - start));
  }
  return lines;
}

std::string join(const Strings& pieces, std::string_view separator) {
  std::string text;
  for (const std::string& piece : pieces) {
    if (&piece != pieces.data()) text += separator;
    text += piece;
  }
  return text;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
  return text.substr(0, text.find_last_not_of(kSpace) + 1);
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return lower;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (std::size_t at = 0; !from.empty() && (at = text.find(from)) != std::string_view::npos;) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

std::string count_of(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string printable(std::string_view bytes) {
  static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const locale_t previous = uselocale(utf8);
  std::string text;
  while (!bytes.empty()) {
    std::mbstate_t state{};
    wchar_t c = 0;
    const std::size_t length = std::mbrtowc(&c, bytes.data(), bytes.size(), &state);
    if (length <= bytes.size() && (c == L'\n' || c == L'\t' || std::iswprint(wint_t(c)) != 0)) {
      text += bytes.substr(0, length);
      bytes.remove_prefix(length);
    } else {
      text += fmt::format("\\x{:02x}", static_cast<unsigned char>(bytes.front()));
      bytes.remove_prefix(1);
    }
  }
  uselocale(previous);
  return text;
}

std::string wrap(std::string_view paragraph, std::size_t indent, std::size_t width) {
  Strings lines;
  for (const std::string& word : split(paragraph)) {
    if (lines.empty() || lines.back().size() + 1 + word.size() > width) {
      lines.push_back(std::string(indent, ' ') + word);
    } else {
      lines.back() += ' ' + word;
    }
  }
  return join(lines, "\n");
}

}  // namespace bobbin::toolchain
