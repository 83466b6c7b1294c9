// Whatever makes the assembler read or copy something again is paid for here, so that a short
// source cannot ask for endless time or memory.
#pragma once

#include <cstddef>
#include <string>

#include "isa/assembler/limits.hpp"
#include "isa/assembler/token.hpp"

namespace earsim::assembly {

class Budget {
 public:
  void spend_line(const Location& location) {
    if (++lines_ > kMaxLines) refuse(location, std::to_string(kMaxLines) + " lines");
  }
  void spend_tokens(std::size_t count, const Location& location) {
    tokens_ += count;
    if (tokens_ > kMaxTokens) refuse(location, std::to_string(kMaxTokens) + " tokens");
  }

 private:
  [[noreturn]] static void refuse(const Location& location, const std::string& limit) {
    fail(location, "the program expands to more than " + limit);
  }

  std::int64_t lines_ = 0;
  std::size_t tokens_ = 0;
};

}  // namespace earsim::assembly
