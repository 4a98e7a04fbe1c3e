// Small operations on strings and lists of them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace bobbin::toolchain {

using Strings = std::vector<std::string>;

Strings& operator+=(Strings& list, const Strings& more);
Strings operator+(Strings list, const Strings& more);

bool has(const Strings& list, std::string_view item);

// The non-empty pieces between any of the separating characters.
Strings split(std::string_view text, std::string_view separators = " \t\r\n");
// The lines of a text, empty ones too, without their line feeds.
Strings lines_of(std::string_view text);
std::string join(const Strings& pieces, std::string_view separator);
std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

// "1 line", "2 lines".
std::string count_of(std::size_t count, std::string_view noun);

// Valid UTF-8 that is safe on a terminal and in XML: control characters (but for line feeds and
// tabs) and bytes that are not UTF-8 become \xNN.
std::string printable(std::string_view bytes);

// Breaks a paragraph into lines of at most `width` columns, each after `indent` spaces.
std::string wrap(std::string_view paragraph, std::size_t indent, std::size_t width = 100);

}  // namespace bobbin::toolchain
