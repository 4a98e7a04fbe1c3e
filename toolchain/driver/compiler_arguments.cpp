#include "toolchain/driver/compiler_arguments.h"

#include <algorithm>
#include <cctype>

#include "toolchain/support/error.h"
#include "toolchain/support/files.h"

namespace bobbin::toolchain {
namespace {

bool is_among(std::string_view word, std::string_view list) { return has(split(list), word); }

bool takes_a_value(std::string_view option) {
  static const Strings options = split(
      "-o -x -D -U -I -L -l -B -T -u -z -e -h -A -MF -MT -MQ -include -imacros -isystem -iquote "
      "-idirafter -isysroot -iprefix -iwithprefix -iwithprefixbefore -imultilib -Xlinker "
      "-Xassembler -Xpreprocessor -Xclang -mllvm -target -specs -wrapper -aux-info -dumpbase "
      "-dumpbase-ext -dumpdir --param --sysroot --output");
  return has(options, option);
}

// Words are separated by white space, which quotes and backslashes protect.
Strings words_of_response_file(std::string_view text) {
  Strings words;
  bool in_word = false;
  char quote = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    const bool was_in_word = in_word;
    in_word = quote != 0 || std::isspace(static_cast<unsigned char>(c)) == 0;
    if (!in_word) continue;
    if (!was_in_word) words.emplace_back();
    if (c == '\\' && at + 1 < text.size()) {
      words.back() += text[++at];
    } else if (quote != 0 ? c == quote : c == '"' || c == '\'') {
      quote = quote != 0 ? '\0' : c;
    } else {
      words.back() += c;
    }
  }
  return words;
}

void expand_into(Strings& expanded, const Strings& arguments, int depth) {
  constexpr int kDeepest = 64;
  for (const std::string& word : arguments) {
    std::error_code error;
    if (!word.starts_with('@') || !fs::is_regular_file(word.substr(1), error)) {
      expanded.push_back(word);
      continue;
    }
    if (depth == kDeepest) fail("the response file {} includes itself", word.substr(1));
    expand_into(expanded, words_of_response_file(read_file(word.substr(1))), depth + 1);
  }
}

std::optional<Language> language_of(const fs::path& file, std::string_view forced) {
  if (!forced.empty()) return forced.starts_with("c++") ? Language::kCxx : Language::kC;
  const std::string extension = file.extension();
  if (is_among(extension, ".c .i .s .S .sx")) return Language::kC;
  if (is_among(extension, ".cpp .cc .cxx .c++ .cp .C .CPP .ii")) return Language::kCxx;
  return std::nullopt;
}

}  // namespace

std::vector<CompilerArgument> classify(const Strings& arguments) {
  Strings words;
  expand_into(words, arguments, 0);
  std::vector<CompilerArgument> result;
  std::string forced;
  for (std::size_t at = 0; at < words.size(); ++at) {
    const std::string& word = words[at];
    if (word == "-" || !word.starts_with('-')) {
      result.push_back({{word}, true, language_of(word, forced), forced});
      continue;
    }
    Strings option{word};
    if (takes_a_value(word) && at + 1 < words.size()) option.push_back(words[++at]);
    if (word.starts_with("-x")) {
      forced = join(option, "").substr(2);
      if (forced == "none") forced.clear();
    } else {
      result.push_back({option});
    }
  }
  return result;
}

LinkMode link_mode(const Strings& arguments) {
  bool has_input = false;
  LinkMode mode = LinkMode::kDynamic;
  for (const CompilerArgument& argument : classify(arguments)) {
    const std::string& word = argument.words.front();
    const bool is_header = argument.forced_language.ends_with("-header") ||
                           (!argument.language &&
                            is_among(fs::path(word).extension().string(), ".h .hh .hpp .hxx .H"));
    if (argument.is_file) {
      has_input |= !is_header;
    } else if (word.starts_with("-l") || word.starts_with("-Wl,") || word == "-Xlinker") {
      has_input = true;
    } else if (is_among(word, "-c -S -E -M -MM -r -fsyntax-only")) {
      return LinkMode::kNone;
    } else if (is_among(word, "-shared --shared")) {
      mode = LinkMode::kShared;
    } else if (is_among(word, "-static --static -static-pie --static-pie")) {
      if (mode != LinkMode::kShared) mode = LinkMode::kStatic;
    }
  }
  return has_input ? mode : LinkMode::kNone;
}

}  // namespace bobbin::toolchain
