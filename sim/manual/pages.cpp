#include "sim/manual/pages.hpp"

#include "sim/report/settings_report.hpp"
#include "sim/reproduce/sections.hpp"

namespace earsim {

std::span<const ManualPage> manual_pages() {
  static constexpr ManualPage kPages[] = {
      {"hear", hear_manual},           {"classifiers", classifiers_manual}, {"isa", isa_manual},
      {"registers", registers_manual}, {"settings", settings_manual},
  };
  return kPages;
}

}  // namespace earsim
