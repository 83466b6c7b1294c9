// The pages of the manual that are generated from the program's own tables.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace earsim {

struct ManualPage {
  std::string_view name;  ///< it is kept as docs/NAME.md, and a test fails if that is stale
  std::string (*markdown)();
};

std::span<const ManualPage> manual_pages();

std::string hear_manual();
std::string isa_manual();
std::string registers_manual();

}  // namespace earsim
