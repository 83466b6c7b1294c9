#include "isa/assembler/assembler.hpp"

#include <utility>

#include "isa/assembler/builder.hpp"
#include "isa/assembler/expander.hpp"
#include "isa/text/text_file.hpp"

namespace earsim {

Image assemble(const AssemblyInput& input) {
  assembly::Program program(input);
  assembly::Builder builder(program);
  assembly::Expander expander(input, program, builder);
  for (const std::string& source : input.sources) {
    if (!expander.read_file(source, {})) throw InputError({source}, "there is no such file");
  }
  return builder.finish();
}

Image assemble_text(const std::string& text, AssemblyInput input) {
  const std::string name = "text.asm";
  input.sources.push_back(name);
  input.read = [&, others = std::move(input.read)](const std::string& path) {
    if (path == name) return std::optional(clean_text(text, name));
    return others ? others(path) : std::nullopt;
  };
  return assemble(input);
}

}  // namespace earsim
