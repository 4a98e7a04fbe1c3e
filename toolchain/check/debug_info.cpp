#include "toolchain/check/debug_info.h"

#include <dwarf.h>

#include <cstdlib>
#include <map>
#include <span>

#include "toolchain/symbols/symbol_table.h"

namespace bobbin::toolchain {
namespace {

std::string string_of(Dwarf_Die& entry, unsigned name) {
  Dwarf_Attribute attribute;
  const char* text = dwarf_formstring(dwarf_attr_integrate(&entry, name, &attribute));
  return text != nullptr ? text : "";
}

Dwarf_Word number_of(Dwarf_Die& entry, unsigned name) {
  Dwarf_Attribute attribute;
  Dwarf_Word number = 0;
  dwarf_formudata(dwarf_attr(&entry, name, &attribute), &number);
  return number;
}

void for_each_child(Dwarf_Die& parent, const auto& visit) {
  Dwarf_Die child;
  for (int end = dwarf_child(&parent, &child); end == 0; end = dwarf_siblingof(&child, &child)) {
    visit(child);
  }
}

bool type_of(Dwarf_Die& entry, Dwarf_Die& type) {
  Dwarf_Attribute attribute;
  return dwarf_formref_die(dwarf_attr_integrate(&entry, DW_AT_type, &attribute), &type) !=
             nullptr &&
         dwarf_peel_type(&type, &type) == 0;
}

bool is_shell(Dwarf_Die& variable) {
  Dwarf_Die type;
  if (!type_of(variable, type)) return false;
  if (dwarf_tag(&type) == DW_TAG_union_type) return true;
  std::vector<Dwarf_Die> parts;
  for_each_child(type, [&](Dwarf_Die& child) {
    const int tag = dwarf_tag(&child);
    if (tag == DW_TAG_inheritance ||
        (tag == DW_TAG_member && !dwarf_hasattr(&child, DW_AT_declaration))) {
      parts.push_back(child);
    }
  });
  return parts.size() == 1 && type_of(parts.front(), type) && dwarf_tag(&type) == DW_TAG_union_type;
}

// Only some variables have their symbol in DWARF. The others are known by their own name, and that
// of the function around them.
class VariableSearch {
 public:
  explicit VariableSearch(const std::string& symbol) : symbol_(symbol), full_(demangle(symbol)) {
    const std::size_t colons = full_.rfind("::");
    name_ = full_.substr(colons == std::string::npos ? 0 : colons + 2);
    name_ = name_.substr(0, name_.find('['));  // an ABI tag
  }

  void look_in(Dwarf_Die& scope, const std::string& function) {
    for_each_child(scope, [&](Dwarf_Die& entry) {
      const int tag = dwarf_tag(&entry);
      if (tag == DW_TAG_variable) {
        if (fits(entry, function)) add(entry);
      } else {
        const std::string name = tag == DW_TAG_subprogram ? string_of(entry, DW_AT_name) : function;
        look_in(entry, name.substr(0, name.find('<')));
      }
    });
  }

  std::optional<Declaration> only() const {
    return found_.size() == 1 ? std::optional(found_.begin()->second) : std::nullopt;
  }

 private:
  bool fits(Dwarf_Die& variable, const std::string& function) const {
    const std::string linkage_name = string_of(variable, DW_AT_linkage_name);
    if (!linkage_name.empty()) return linkage_name == symbol_;
    return string_of(variable, DW_AT_name) == name_ &&
           (symbol_.starts_with("_ZZ") ? !function.empty() && full_.contains(function)
                                       : function.empty());
  }

  void add(Dwarf_Die& variable) {
    const char* file = dwarf_decl_file(&variable);
    int line = 0;
    if (file == nullptr || dwarf_hasattr(&variable, DW_AT_declaration) ||
        dwarf_decl_line(&variable, &line) != 0) {
      return;
    }
    found_[{file, line}] = {{file, line}, is_shell(variable)};
  }

  std::string symbol_;
  std::string full_;
  std::string name_;
  std::map<std::pair<std::string, int>, Declaration> found_;
};

}  // namespace

std::vector<Frame> DebugInfo::frames_at(std::uint64_t return_address) const {
  const std::uint64_t call = return_address - 2;  // its lowest bit may be a mode
  std::vector<Frame> frames;
  SourceLine line = symbolizer_.line_of_call(return_address);
  Dwarf_Die unit;
  Dwarf_Die* innermost = nullptr;
  Dwarf_Die* scopes = nullptr;
  Dwarf_Files* files = nullptr;
  if (dwarf_addrdie(symbolizer_.dwarf(), call, &unit) != nullptr &&
      dwarf_getsrcfiles(&unit, &files, nullptr) == 0 &&
      dwarf_getscopes(&unit, call, &innermost) > 0) {
    const int count = std::max(0, dwarf_getscopes_die(innermost, &scopes));
    for (Dwarf_Die& scope : std::span(scopes, static_cast<std::size_t>(count))) {
      if (dwarf_tag(&scope) != DW_TAG_inlined_subroutine) continue;
      const std::string symbol = string_of(scope, DW_AT_linkage_name);
      frames.push_back({symbol.empty() ? string_of(scope, DW_AT_name) : demangle(symbol), line});
      const char* file = dwarf_filesrc(files, number_of(scope, DW_AT_call_file), nullptr, nullptr);
      line = {file != nullptr ? file : "", static_cast<int>(number_of(scope, DW_AT_call_line))};
    }
  }
  std::free(innermost);
  std::free(scopes);
  frames.push_back({symbolizer_.name_at(call), line});
  return frames;
}

std::optional<Declaration> DebugInfo::declaration_of(const std::string& symbol) const {
  VariableSearch search(symbol);
  Dwarf_Die root;
  for (Dwarf_CU* unit = nullptr;
       dwarf_get_units(symbolizer_.dwarf(), unit, &unit, nullptr, nullptr, &root, nullptr) == 0;) {
    search.look_in(root, "");
  }
  return search.only();
}

}  // namespace bobbin::toolchain
