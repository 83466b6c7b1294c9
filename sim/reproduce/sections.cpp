#include "sim/reproduce/sections.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "isa/text/text_file.hpp"
#include "sim/host/input_file.hpp"
#include "sim/reproduce/accuracy_study.hpp"

namespace earsim {

std::string sections_text(const PaperSections& sections) {
  std::string text;
  for (const PaperSection& section : sections) {
    text += fmt::format("\n{}\n  {}\n\n{}", section.title,
                        fmt::join(split_lines(section.caption), "\n  "), section.table.text());
  }
  return text;
}

std::string sections_markdown(const PaperSections& sections, bool with_plots) {
  std::string text;
  for (const PaperSection& section : sections) {
    text += fmt::format("\n### {}\n\n{}\n\n{}", section.title, section.caption,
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
