#include "toolchain/html/page.h"

#include <fmt/core.h>

#include <sstream>

#include "toolchain/html/style.h"

namespace bobbin::toolchain::html {

Element Element::add(std::string_view selector, std::string_view text) {
  const Strings parts = split(selector, ".");
  Element child(node_.append_child(parts.front().c_str()));
  if (parts.size() > 1) child.set("class", join({parts.begin() + 1, parts.end()}, " "));
  return child.append_text(text);
}

Element Element::set(const char* attribute, std::string_view value) {
  node_.append_attribute(attribute) = printable(value).c_str();
  return *this;
}

Element Element::append_text(std::string_view text) {
  if (!text.empty()) node_.append_child(pugi::node_pcdata).set_value(printable(text).c_str());
  return *this;
}

void Element::add_table(const std::vector<Strings>& rows, std::size_t numbers) {
  if (rows.size() == 1) return;
  Element table = add("table");
  for (const Strings& row : rows) {
    Element line = table.add("tr");
    const std::string tag = &row == &rows.front() ? "th" : "td";
    for (std::size_t at = 0; at < row.size(); ++at) {
      line.add(at < numbers ? tag + ".number" : tag, row[at]);
    }
  }
}

void Element::add_legend(
    const std::vector<std::pair<std::string_view, std::string_view>>& entries) {
  Element legend = add("p.legend");
  for (const auto& [style, meaning] : entries) {
    Element entry = legend.add("span");
    entry.add(fmt::format("i.{}", style));
    entry.append_text(meaning);
  }
}

void Element::add_output(std::string_view heading, std::string_view bytes) {
  constexpr std::size_t kMost = 64 << 10;
  if (bytes.empty()) return;
  add("h3", heading);
  add("pre", bytes.substr(0, kMost));
  if (bytes.size() > kMost) add("p.faint", fmt::format("and {} more bytes", bytes.size() - kMost));
}

Page::Page(std::string_view title, std::string_view subtitle) : body_(document_) {
  Element(document_).add("title", title);
  body_ = Element(document_).add("body");
  body_.add("h1", title);
  body_.add("p.faint", subtitle);
}

std::string Page::text() const {
  std::ostringstream page;
  page << R"(<!DOCTYPE html><html lang="en"><meta charset="utf-8">)"
       << R"(<meta name="viewport" content="width=device-width">)"
       << "<style>" << kStyle << "</style>";
  document_.save(
      page, "",
      pugi::format_raw | pugi::format_no_declaration | pugi::format_no_empty_element_tags);
  page << "</html>\n";
  return page.str();
}

}  // namespace bobbin::toolchain::html
