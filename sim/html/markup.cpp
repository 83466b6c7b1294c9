#include "sim/html/markup.hpp"

#include <fmt/core.h>

#include <cmath>

#include "sim/host/input_file.hpp"

namespace earsim {
namespace {

/// In JSON a "<" can only be inside a string, where its escape means the same and ends no element.
std::string json_within_script(std::string_view json) {
  std::string safe;
  for (const char letter : json) safe += letter == '<' ? "\\u003c" : std::string(1, letter);
  return safe;
}

}  // namespace

Markup::Markup(std::string_view text) {
  constexpr std::string_view kSpecial = "<>&\"'";
  for (const char letter : text) {
    if (kSpecial.contains(letter)) {
      source_ += fmt::format("&#{};", static_cast<int>(letter));
    } else {  // XML has no way to write most control characters
      source_ += static_cast<unsigned char>(letter) < ' ' && letter != '\n' ? ' ' : letter;
    }
  }
}

Markup Markup::trusted(std::string source) {
  Markup markup;
  markup.source_ = std::move(source);
  return markup;
}

Markup& Markup::operator+=(const Markup& more) {
  source_ += more.source_;
  return *this;
}

Markup operator+(Markup first, const Markup& second) {
  first += second;
  return first;
}

Attribute::Attribute(const char* name, double number)
    : name(name), value(fmt::format("{}", std::round(number * 100) / 100)) {}

Markup element(const char* name, const Attributes& attributes, const Markup& content) {
  std::string source = std::string("<") + name;
  for (const Attribute& attribute : attributes) {
    source += fmt::format(" {}=\"{}\"", attribute.name, attribute.value.source());
  }
  return Markup::trusted(fmt::format("{}>{}</{}>", source, content.source(), name));
}

Markup tag(const char* name, const Markup& content) { return element(name, {}, content); }

HtmlTable::HtmlTable(std::string_view alignment, const std::vector<Markup>& header)
    : alignment_(alignment) {
  if (!header.empty()) head_ = tag("thead", tag("tr", cells_of("th", header)));
}

Markup HtmlTable::cells_of(const char* name, const std::vector<Markup>& cells) const {
  Markup row;
  for (std::size_t column = 0; column < alignment_.size(); ++column) {
    const Markup cell = column < cells.size() ? cells[column] : Markup();
    row += alignment_[column] == 'r' ? element(name, {{"class", "right"}}, cell) : tag(name, cell);
  }
  return row;
}

void HtmlTable::add(const std::vector<Markup>& cells, const char* row_class) {
  const Markup row = cells_of("td", cells);
  body_ += (row_class != nullptr ? element("tr", {{"class", row_class}}, row) : tag("tr", row));
  body_ += "\n";
}

Markup HtmlTable::markup() const {
  return element("div", {{"class", "scroll"}}, tag("table", head_ + tag("tbody", body_)));
}

std::string built_in_text(std::string_view path) {
  return read_file(built_in_path("sim/" + std::string(path)));
}

std::string page_text(const Page& page) {
  Markup scripts;
  if (!page.data.empty()) {
    scripts += element("script", {{"id", "data"}, {"type", "application/json"}},
                       Markup::trusted(json_within_script(page.data)));
  }
  if (!page.script.empty()) scripts += tag("script", Markup::trusted(page.script));
  const std::string style =
      built_in_text("html/plot.css") + built_in_text("html/page.css") + page.style;
  return fmt::format(fmt::runtime(built_in_text("html/page.html")),
                     fmt::arg("title", Markup(page.title).source()), fmt::arg("style", style),
                     fmt::arg("body", page.body.source()), fmt::arg("scripts", scripts.source()));
}

}  // namespace earsim
