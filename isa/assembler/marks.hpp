// The directives that mark the next instruction, or step of a chain.
#pragma once

#include <string_view>
#include <vector>

#include "isa/assembler/program.hpp"

namespace earsim::assembly {

class Marks {
 public:
  explicit Marks(Program& program) : program_(program) {}

  void add(const Directive& directive, Mark::Kind kind, bool in_chain);
  /// An instruction or a step has taken the waiting marks.
  void attach() { waiting_.clear(); }
  /// Refuses a waiting mark, since `obstacle` comes before any instruction.
  void refuse_waiting(std::string_view obstacle) const;
  /// Refuses a waiting mark whose effect a jump to this label would repeat.
  void check_label(const Token& label) const;

 private:
  struct Waiting {
    Token directive;
    Mark::Kind kind;
  };

  void fill(Mark& mark, const Directive& directive);
  void fill_probe(Mark& mark, const Directive& directive);
  void fill_sampled(Mark& mark, Tokens address);

  Program& program_;
  std::vector<Waiting> waiting_;
};

}  // namespace earsim::assembly
