// Turns expanded statements into an image.
#pragma once

#include <string>
#include <string_view>

#include "isa/assembler/chains.hpp"
#include "isa/assembler/code.hpp"
#include "isa/assembler/marks.hpp"
#include "isa/assembler/program.hpp"

namespace earsim::assembly {

class Builder {
 public:
  explicit Builder(Program& program)
      : program_(program), code_(program), chains_(program), marks_(program) {}

  /// What the end of a file, macro, function or chain restores.
  struct Context {
    Section section;
    std::string_view row;
  };
  Context context() const { return {program_.layout.section(), code_.row}; }
  void restore(const Context& context);

  void label(const Token& name);
  /// An instruction, or in a chain a step.
  void statement(Tokens tokens, const Location& line);
  /// Returns false for a directive that it does not know.
  bool directive(const Directive& directive, bool has_label);

  /// Returns the function's name.
  std::string_view begin_function(const Directive& directive);
  void end_function();
  void begin_chain(const Directive& directive);
  void end_chain(const Directive& directive);
  bool in_chain() const { return chains_.is_open(); }

  Image finish();

 private:
  bool mark_directive(const Directive& directive);
  bool position_directive(const Directive& directive, bool has_label);
  bool data_directive(const Directive& directive, bool has_label);
  void refuse_in_chain(const Directive& directive) const;

  Program& program_;
  Code code_;
  Chains chains_;
  Marks marks_;
};

}  // namespace earsim::assembly
