// One self-contained page: no script, and nothing to fetch.
//
// Pages are built as a tree, never by pasting strings together, so a name or a program's output
// cannot become markup.
#pragma once

#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "toolchain/support/text.h"

namespace bobbin::toolchain::html {

class Element {
 public:
  explicit Element(pugi::xml_node node) : node_(node) {}

  // Appends a child, and returns it. `selector` is a tag and any classes: "td.number.faint".
  Element add(std::string_view selector, std::string_view text = "");
  Element set(const char* attribute, std::string_view value);
  Element append_text(std::string_view text);

  // The first row is the heading. The first `numbers` columns are set flush right.
  void add_table(const std::vector<Strings>& rows, std::size_t numbers = 0);
  // Each entry is a class and its meaning.
  void add_legend(const std::vector<std::pair<std::string_view, std::string_view>>& entries);
  // What a program printed, under a heading; nothing if that is empty.
  void add_output(std::string_view heading, std::string_view bytes);

 private:
  pugi::xml_node node_;
};

class Page {
 public:
  Page(std::string_view title, std::string_view subtitle);

  Element body() const { return body_; }
  std::string text() const;

 private:
  pugi::xml_document document_;
  Element body_;
};

}  // namespace bobbin::toolchain::html
