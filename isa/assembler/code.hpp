// Instructions, the functions and loops that they form, and the vectors.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "isa/assembler/program.hpp"

namespace earsim::assembly {

class Code {
 public:
  explicit Code(Program& program) : program_(program) {}

  void place_instruction(Tokens tokens, const Location& line);
  /// Enters the words from `first` on in the line table and the profile.
  void note_words(Address first, const Location& line);

  /// Returns the function's name.
  std::string_view begin_function(const Directive& directive);
  void end_function();
  void set_row(const Directive& directive);
  /// The row of the profile that instructions go to; empty outside a function.
  std::string_view row;

  void place_entry(const Directive& directive);
  void place_vector(const Directive& directive);

  /// Once every instruction is encoded: checks the loops, and gives the image its functions.
  void finish();

 private:
  struct Loop {
    Address start;
    Address end;
    Location location;
  };
  struct OpenFunction {
    Definition* label;
    std::size_t symbol;
  };

  void encode_later(Tokens tokens, Address address);
  void place_jump(const Directive& directive, Address address);
  void check_loops() const;

  Program& program_;
  std::optional<OpenFunction> function_;
  /// Where each function starts, and where it ends.
  std::vector<Address> boundaries_;
  std::vector<std::string_view> rows_;  ///< by address
  std::vector<Loop> loops_;
  std::map<Address, Location> vectors_;
};

}  // namespace earsim::assembly
