#include "sim/manual/pages.hpp"

#include "support/catch.hpp"
#include "support/files.hpp"

namespace earsim::test {

TEST_CASE("the generated pages in docs/ are up to date", "[manual]") {
  for (const ManualPage& page : manual_pages()) {
    const std::string name(page.name);
    const ProcessResult printed = run_earsim({"manual", name});
    const bool up_to_date = printed.output == read_text_file(project_path("docs/" + name + ".md"));
    INFO("docs/" << name << ".md is stale; run `build/earsim manual --into docs`"
                 << printed.errors);
    CHECK(up_to_date);
  }
  CHECK(run_earsim({"manual", "none"}).status == 2);
}

}  // namespace earsim::test
