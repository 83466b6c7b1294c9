// Reads source in the order that includes, macros, repeats and conditions give it.
#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "isa/assembler/builder.hpp"
#include "isa/assembler/macro.hpp"
#include "isa/assembler/source_file.hpp"
#include "isa/assembler/substitution.hpp"

namespace earsim::assembly {

class Expander {
 public:
  Expander(const AssemblyInput& input, Program& program, Builder& builder)
      : input_(input), program_(program), builder_(builder), substitution_(program) {}

  /// Returns false if there is no such file. One that has been read before is passed over.
  bool read_file(const std::string& path, const Location& included_at);

 private:
  /// The lines that are being read, and what their names mean.
  struct Frame {
    const SourceFile& file;
    const Scope& scope;
    Bindings& bindings;  ///< a repeat adds its index while it runs

    Location location(std::size_t line) const;
    std::size_t block_end(std::size_t line) const { return file.lines()[line].block_end; }
  };

  std::vector<Token> expand(const Frame& frame, std::size_t line);
  void run(const Frame& frame, std::size_t first, std::size_t end);
  void run_body(const Frame& frame, std::size_t opener);
  void run_line(const Frame& frame, std::size_t line);
  /// These return the index of the line that closes the block.
  std::size_t run_block(const Frame& frame, std::size_t opener);
  std::size_t run_condition(const Frame& frame, std::size_t opener);
  void run_repeat(const Frame& frame, std::size_t opener, const Directive& directive);
  void run_directive(const Directive& directive, bool has_label);
  void define_macro(const Frame& frame, std::size_t opener);
  void call_macro(const Macro& macro, Tokens call, const Location& line);
  void include(const Directive& directive);
  [[noreturn]] void refuse_statement(Tokens tokens) const;

  const AssemblyInput& input_;
  Program& program_;
  Builder& builder_;
  Substitution substitution_;
  std::deque<SourceFile> files_;
  std::set<std::string> paths_read_;
  std::deque<Scope> scopes_;
  std::map<std::string_view, Macro> macros_;
  int depth_ = 0;
};

}  // namespace earsim::assembly
