#include "toolchain/support/terminal.h"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <atomic>

#include "toolchain/support/files.h"

namespace bobbin::toolchain {
namespace {

bool is_terminal(std::FILE* stream) {
  return isatty(fileno(stream)) != 0 && environment("TERM") != "dumb";
}

}  // namespace

bool wants_colour(std::FILE* stream) {
  return environment("NO_COLOR").empty() && is_terminal(stream);
}

std::string paint(Style style, std::string_view text, std::FILE* stream) {
  if (style == Style::kPlain || !wants_colour(stream)) return std::string(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(style), text);
}

std::size_t terminal_width(std::size_t otherwise) {
  winsize size{};
  return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : otherwise;
}

void show_progress(std::string_view text) {
  static std::atomic<std::size_t> shown;
  if (!is_terminal(stderr)) return;
  text = text.substr(0, terminal_width(80) - 1);
  const std::size_t to_cover = shown.exchange(text.size());
  if (to_cover + text.size() > 0) fmt::print(stderr, "\r{:{}}\r{}", "", to_cover, text);
}

void report(std::string_view text) {
  show_progress("");
  std::fflush(stdout);
  std::fputs(fmt::format("{} {}\n", paint(Style::kBold, "bobbin:", stderr), text).c_str(), stderr);
}

}  // namespace bobbin::toolchain
