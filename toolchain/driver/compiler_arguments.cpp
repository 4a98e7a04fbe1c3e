#include "toolchain/driver/compiler_arguments.h"

#include <algorithm>
#include <cctype>

#include "toolchain/support/error.h"

namespace bobbin::toolchain {
namespace {

constexpr std::string_view kCxxEndings = ".cpp .cc .cxx .c++ .cp .C .CPP .ii";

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
    expand_into(expanded, words_of_response_file(read_text(word.substr(1))), depth + 1);
  }
}

CompilerArgument input_file(const std::string& name, std::string forced) {
  // gcc takes only .cpp and .CPP for C++, but .Cpp or .CC can mean nothing else.
  const std::string ending = fs::path(name).extension();
  const bool is_cxx = language_of(name) == Language::kCxx;
  if (forced.empty() && is_cxx && !is_among(ending, kCxxEndings)) forced = "c++";
  if (forced.empty()) return {{name}, true, language_of(name)};
  return {{name}, true, forced.starts_with("c++") ? Language::kCxx : Language::kC, forced};
}

}  // namespace

std::optional<Language> language_of(const fs::path& file) {
  const std::string ending = file.extension();
  if (is_among(ending, ".c .i .s .S .sx")) return Language::kC;
  if (is_among(ending, kCxxEndings) || is_among(lower_case(ending), kCxxEndings)) {
    return Language::kCxx;
  }
  return std::nullopt;
}

bool is_header(const fs::path& file) {
  return is_among(lower_case(file.extension().string()), ".h .hh .hpp .hxx");
}

std::vector<CompilerArgument> classify(const Strings& arguments) {
  Strings words;
  expand_into(words, arguments, 0);
  std::vector<CompilerArgument> result;
  std::string forced;
  for (std::size_t at = 0; at < words.size(); ++at) {
    const std::string& word = words[at];
    if (word == "-" || !word.starts_with('-')) {
      result.push_back(input_file(word, forced));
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
    if (argument.is_file) {
      has_input |=
          argument.language ? !argument.forced_language.ends_with("-header") : !is_header(word);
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

bool steers_the_linker(const Strings& arguments) {
  static const Strings beginnings = split(
      "-Wl, -Xlinker --for-linker -T -z -N -B --prefix -fuse-ld -specs --specs -pie --pie "
      "-static-pie --static-pie -nostdlib -nodefaultlibs -nolibc -nostartfiles");
  return std::ranges::any_of(classify(arguments), [](const CompilerArgument& argument) {
    const auto begins = [&](const std::string& text) {
      return argument.words[0].starts_with(text);
    };
    return std::ranges::any_of(beginnings, begins);
  });
}

}  // namespace bobbin::toolchain
