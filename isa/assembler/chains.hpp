// HEAR chains: steps with named parameters, placed in shared memory.
#pragma once

#include <optional>

#include "isa/assembler/program.hpp"

namespace earsim::assembly {

class Chains {
 public:
  explicit Chains(Program& program) : program_(program) {}

  bool is_open() const { return open_; }
  void begin(const Directive& directive);
  /// Names the next step's row of the profile.
  void name_step(const Token& name);
  void place_step(Tokens tokens, const Location& line);
  /// `directive` is the one that began the chain.
  void end(const Directive& directive);

 private:
  void encode_step(Tokens tokens, Address address);
  void refuse_unused_name() const;

  Program& program_;
  bool open_ = false;
  std::optional<Token> step_name_;
};

}  // namespace earsim::assembly
