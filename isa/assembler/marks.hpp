// The directives that mark the next instruction, or step of a chain.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "isa/assembler/program.hpp"

namespace earsim::assembly {

class Marks {
 public:
  explicit Marks(Program& program) : program_(program) {}

  void add(const Directive& directive, Mark::Kind kind, bool in_chain);
  /// An instruction or a step has taken the waiting marks.
  void attach() { waiting_ = waiting_to_act_ = std::nullopt; }
  /// Refuses a waiting mark, since `obstacle` comes before any instruction.
  void refuse_waiting(std::string_view obstacle) const;
  /// Refuses a waiting mark whose effect a jump to this label would repeat.
  void check_label(const Token& label) const;

 private:
  void fill(Mark& mark, const Directive& directive);
  void fill_probe(Mark& mark, const Directive& directive);
  void fill_address(Mark& mark, Tokens address);
  void check_extent(const Mark& mark, const Location& location) const;

  Program& program_;
  /// The first directive that waits, and the first that does more than describe its instruction.
  std::optional<Token> waiting_;
  std::optional<Token> waiting_to_act_;
  std::map<std::string, const Mark*> first_probes_;  ///< by name
};

}  // namespace earsim::assembly
