#include <fmt/format.h>

#include <algorithm>

#include "isa/text/input_error.hpp"
#include "sim/cli/command.hpp"
#include "sim/host/output_file.hpp"
#include "sim/manual/pages.hpp"

namespace earsim {
namespace {

std::string manual_page_names() {
  std::vector<std::string_view> names;
  for (const ManualPage& page : manual_pages()) names.push_back(page.name);
  return fmt::format("{}", fmt::join(names, ", "));
}

class ManualCommand : public Command {
 public:
  Usage usage() override {
    return {"manual",
            "Print a reference page, as Markdown",
            {"earsim manual isa", "earsim manual --into docs"},
            {{"PAGE", &name_, "", "One of " + manual_page_names()},
             {"--into", &folder_, "DIR", "Write the page, or every page, as DIR/PAGE.md"}}};
  }

  ExitStatus execute() override {
    const bool every_page = name_.empty() && !folder_.empty();
    if (!every_page && !std::ranges::contains(manual_pages(), name_, &ManualPage::name)) {
      throw InputError({"manual"}, "name one of the pages " + manual_page_names());
    }
    if (!folder_.empty()) make_folder(folder_);
    for (const ManualPage& page : manual_pages()) {
      if (!every_page && page.name != name_) continue;
      write_file(folder_.empty() ? "-" : fmt::format("{}/{}.md", folder_, page.name),
                 page.markdown());
    }
    return ExitStatus::kSuccess;
  }

 private:
  std::string name_;
  std::string folder_;
};

}  // namespace

std::unique_ptr<Command> make_manual_command() { return std::make_unique<ManualCommand>(); }

}  // namespace earsim
