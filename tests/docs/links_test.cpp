#include <cctype>
#include <filesystem>
#include <set>

#include "isa/text/text_file.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace earsim::test {
namespace {

/// Of a page's headings, as GitHub makes them.
std::set<std::string> anchors_of(const std::string& page) {
  std::set<std::string> anchors;
  for (const std::string_view line : split_lines(page)) {
    if (!line.starts_with('#')) continue;
    std::string anchor;
    for (const unsigned char letter : line.substr(line.find(' ') + 1)) {
      if (letter == ' ' || letter == '-') anchor += '-';
      if (std::isalnum(letter) != 0 || letter == '_') {
        anchor += static_cast<char>(std::tolower(letter));
      }
    }
    anchors.insert(anchor);
  }
  return anchors;
}

bool leads_somewhere(const std::filesystem::path& page, const std::string& link) {
  const std::size_t mark = link.find('#');
  const auto target = mark == 0 ? page : page.parent_path() / link.substr(0, mark);
  if (!std::filesystem::exists(target)) return false;
  return mark == link.npos || anchors_of(read_text_file(target)).contains(link.substr(mark + 1));
}

}  // namespace

TEST_CASE("every link in the manual leads somewhere", "[manual]") {
  std::vector pages{project_path("README.md"), project_path("CHANGELOG.md")};
  for (const std::string& name : list_folder(project_path("docs"))) {
    if (name.ends_with(".md")) pages.push_back(project_path("docs/" + name));
  }
  for (const std::string& page : pages) {
    const std::string text = read_text_file(page);
    for (std::size_t start = 0; (start = text.find("](", start)) != text.npos;) {
      start += 2;
      const std::string link = text.substr(start, text.find(')', start) - start);
      INFO(page << " links to " << link);
      CHECK((link.starts_with("http") || leads_somewhere(page, link)));
    }
  }
}

}  // namespace earsim::test
