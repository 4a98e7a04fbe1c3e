#include "toolchain/check/assembly.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "rt/check/protocol.h"
#include "toolchain/support/text.h"

namespace bobbin::toolchain {
namespace {

Strings tokens_of(std::string_view line) { return split(line, " \t,()[]+-@:%#*=!{}"); }

bool starts_with_any(std::string_view text, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts,
                             [&](std::string_view start) { return text.starts_with(start); });
}

// With -fdata-sections, a variable is alone in a section. Aligning that section's end to a page
// aligns its start too. A file that registers no destructors is left as it is.
std::string page_alignments(std::string_view assembly, const Strings& lines) {
  const bool statics = assembly.contains("__cxa_atexit") || assembly.contains("__aeabi_atexit");
  const bool thread_locals = assembly.contains("__cxa_thread_atexit");
  std::string additions;
  for (const std::string& line : lines) {
    if (!line.starts_with("\t.section") || line.contains("._ZGV") || line.contains(".DW.ref") ||
        line.contains(".data.rel.ro") || line.contains(".__tls_guard") || !line.contains("\"aw")) {
      continue;
    }
    const std::string name = split(line, " \t,").at(1);
    if ((statics && starts_with_any(name, {".bss.", ".sbss.", ".data.", ".sdata."})) ||
        (thread_locals && starts_with_any(name, {".tbss.", ".tdata."}))) {
      additions += fmt::format("{}\n\t.balign {}\n", line, check::kVariableAlignment);
    }
  }
  return additions;
}

// GCC destroys an array through a function __tcf_N, and registers that without an address. If no
// other code has been inlined into it, the one variable that it names is certainly the array.
class ArrayDestructors {
 public:
  explicit ArrayDestructors(const Strings& lines) : lines_(lines) {
    for (std::size_t i = 0; i + 1 < lines.size(); ++i) {
      if (lines[i].starts_with("\t.type") && lines[i].ends_with("object")) {
        variables_.insert(tokens_of(lines[i]).at(1));
      } else if (lines[i].starts_with(".LC")) {
        constants_[tokens_of(lines[i]).front()] = lines[i + 1];
      }
    }
  }

  std::string names() const {
    std::string additions;
    for (auto line = lines_.begin(); line != lines_.end(); ++line) {
      if (!line->starts_with("__tcf_") || !line->ends_with(':')) continue;
      const std::string array = array_of(line + 1);
      if (array.empty()) continue;
      additions += fmt::format("\t.set {}{}, {}\n", check::kArrayDestructor, array,
                               tokens_of(*line).front());
    }
    return additions;
  }

 private:
  std::string array_of(Strings::const_iterator line) const {
    std::set<Strings> places;
    std::set<std::string> named;
    for (; line != lines_.end() && !line->starts_with("\t.size"); ++line) {
      Strings tokens = tokens_of(*line);
      if (tokens.size() >= 4 && tokens[0] == ".loc") places.emplace(&tokens[1], &tokens[3] + 1);
      for (std::size_t i = 1; i < tokens.size(); ++i) {
        // Some targets fetch an address from a table of constants.
        const auto constant = constants_.find(tokens[i]);
        for (const std::string& token :
             constant == constants_.end() ? Strings{tokens[i]} : tokens_of(constant->second)) {
          if (variables_.contains(token) && !token.starts_with("DW.ref")) named.insert(token);
        }
      }
    }
    return places.size() == 1 && named.size() == 1 ? *named.begin() : "";
  }

  const Strings& lines_;
  std::set<std::string> variables_;
  std::map<std::string, std::string> constants_;  // a label, and the line after it
};

// GCC marks the start of each function with a local label for its frames to refer to. On targets
// with a table of constants, that reference breaks the link if the function's copy is discarded.
std::string without_frame_labels(const Strings& lines) {
  std::map<std::string, std::string> functions;
  for (std::size_t i = 1; i < lines.size(); ++i) {
    if (lines[i].starts_with(".LASANPC") && lines[i - 1].starts_with("_Z")) {
      functions["\t.quad\t" + tokens_of(lines[i]).front()] = tokens_of(lines[i - 1]).front();
    }
  }
  std::string text;
  for (const std::string& line : lines) {
    const auto function = functions.find(line.substr(0, line.find('@')));
    text += function == functions.end()
                ? line
                : "\t.quad\t" + function->second + line.substr(function->first.size());
    text += '\n';
  }
  return text;
}

}  // namespace

std::string prepared_for_checking(std::string_view assembly) {
  const Strings lines = lines_of(assembly);
  return without_frame_labels(lines) + page_alignments(assembly, lines) +
         ArrayDestructors(lines).names();
}

}  // namespace bobbin::toolchain
