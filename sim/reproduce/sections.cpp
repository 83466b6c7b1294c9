#include "sim/reproduce/sections.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "sim/host/input_file.hpp"
#include "sim/reproduce/accuracy_study.hpp"

namespace earsim {
namespace {

std::string wrapped_caption(std::string_view caption, std::string_view indent) {
  constexpr std::size_t kWidth = 96;
  std::string text;
  while (!caption.empty()) {
    const std::size_t end = caption.size() <= kWidth ? caption.size() : caption.rfind(' ', kWidth);
    text += fmt::format("{}{}\n", indent, caption.substr(0, end));
    caption.remove_prefix(std::min(end, caption.size() - 1) + 1);
  }
  return text;
}

}  // namespace

std::string sections_text(const PaperSections& sections) {
  std::string text;
  for (const PaperSection& section : sections) {
    text += fmt::format("\n{}\n{}\n{}", section.title, wrapped_caption(section.caption, "  "),
                        section.table.text());
  }
  return text;
}

std::string sections_markdown(const PaperSections& sections, bool with_plots) {
  std::string text;
  for (const PaperSection& section : sections) {
    text += fmt::format("\n### {}\n\n{}\n{}", section.title, wrapped_caption(section.caption, ""),
                        section.table.markdown());
    if (with_plots && !section.plot_file.empty()) {
      text += fmt::format("\n![{}]({})\n", section.title, section.plot_file);
    }
  }
  return text;
}

std::string classifiers_manual() {
  return read_file(built_in_path("sim/reproduce/classifiers_preface.txt")) +
         sections_markdown(accuracy_sections(stored_accuracy()), false);
}

}  // namespace earsim
