// HTML and SVG in which text stays text: a string becomes Markup only by being escaped.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace earsim {

class Markup {
 public:
  Markup() = default;
  Markup(std::string_view text);
  Markup(const std::string& text) : Markup(std::string_view(text)) {}
  Markup(const char* text) : Markup(std::string_view(text)) {}
  /// For our own built-in files, and for nothing that a user can write.
  static Markup trusted(std::string source);

  const std::string& source() const { return source_; }
  Markup& operator+=(const Markup& more);

 private:
  std::string source_;
};

Markup operator+(Markup first, const Markup& second);

struct Attribute {
  Attribute(const char* name, const Markup& text) : name(name), value(text) {}
  /// A coordinate, to a hundredth of a pixel.
  Attribute(const char* name, double number);

  const char* name;
  Markup value;
};
using Attributes = std::vector<Attribute>;

Markup element(const char* name, const Attributes& attributes, const Markup& content = {});
/// An element without attributes.
Markup tag(const char* name, const Markup& content);

/// `alignment` has a letter for each column, as a TextTable's has: l for left, r for right.
class HtmlTable {
 public:
  HtmlTable(std::string_view alignment, const std::vector<Markup>& header = {});

  /// The style sheet knows the row classes "total" and "group".
  void add(const std::vector<Markup>& cells, const char* row_class = nullptr);
  Markup markup() const;

 private:
  Markup cells_of(const char* name, const std::vector<Markup>& cells) const;

  std::string alignment_;
  Markup head_;
  Markup body_;
};

/// One file that needs no network. It has the style of page.css and plot.css.
struct Page {
  std::string title;
  Markup body;
  std::string style;   ///< our own further CSS, if any
  std::string script;  ///< our own JavaScript, if any; it runs after the body has loaded
  std::string data;    ///< JSON, which the script finds as the text of the element "data"
};
std::string page_text(const Page& page);

/// A file of sim/, such as "html/page.css", as it was built into the program.
std::string built_in_text(std::string_view path);

}  // namespace earsim
