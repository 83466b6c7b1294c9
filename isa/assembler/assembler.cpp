#include "isa/assembler/assembler.hpp"

#include <utility>

#include "isa/assembler/builder.hpp"
#include "isa/assembler/expander.hpp"
#include "isa/assembler/query.hpp"
#include "isa/text/text_file.hpp"

namespace earsim {

namespace {

void answer(Query& query, assembly::Program& program) try {
  const assembly::SourceFile text(query.place.source, query.expression);
  if (text.lines().size() != 1) throw InputError(query.place, "expected one expression");
  const assembly::Scope scope;
  const assembly::Tokens line = text.tokens(text.lines()[0]);
  std::vector<assembly::Token> tokens(line.begin(), line.end());
  for (assembly::Token& token : tokens) token.location.scope = &scope;
  const assembly::Value value = program.evaluator.value(tokens);
  query.value = value.is_real ? Constant(value.real) : Constant(value.integer);
  query.space = value.space;
} catch (const InputError& error) {
  throw InputError(query.place, error.cause());
}

}  // namespace

Image assemble(const AssemblyInput& input) { return assemble(input, {}); }

Image assemble(const AssemblyInput& input, std::span<Query> queries) {
  assembly::Program program(input);
  assembly::Builder builder(program);
  assembly::Expander expander(input, program, builder);
  for (const std::string& source : input.sources) {
    if (!expander.read_file(source, {})) throw InputError({source}, "there is no such file");
  }
  Image image = builder.finish();
  if (image.segments.empty() && image.symbols.empty()) {
    throw InputError({input.sources.empty() ? "sources" : input.sources.back()},
                     "the source holds no instruction and no data");
  }
  for (Query& query : queries) answer(query, program);
  return image;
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
