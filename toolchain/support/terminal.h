// Colour and progress, for people at a terminal and for nobody else.
#pragma once

#include <cstdio>
#include <string>
#include <string_view>

namespace bobbin::toolchain {

// The values are the terminal's own codes.
enum class Style {
  kPlain = 0,
  kBold = 1,
  kDim = 2,
  kRed = 31,
  kGreen,
  kYellow,
  kBlue,
  kMagenta,
  kCyan
};

// True on a terminal, unless NO_COLOR is set or TERM is "dumb".
bool wants_colour(std::FILE* stream = stdout);
std::string paint(Style style, std::string_view text, std::FILE* stream = stdout);

// The columns of the terminal on standard output; `otherwise` if there is none.
std::size_t terminal_width(std::size_t otherwise = 120);

// Rewrites one line on standard error, if that is a terminal. Empty text clears it.
void show_progress(std::string_view text);

// Prints "bobbin: TEXT" on standard error.
void report(std::string_view text);

}  // namespace bobbin::toolchain
