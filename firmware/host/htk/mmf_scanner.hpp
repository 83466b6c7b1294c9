// The tokens of an MMF. Text and binary mix freely: a keyword is "<NAME>" or ':' and a code, and
// its form decides whether the numbers after it are text or big-endian.
#pragma once

#include <string>
#include <string_view>

#include "firmware/host/model_kind.hpp"

namespace earsim::host {

class MmfScanner {
 public:
  explicit MmfScanner(const File& file);

  /// The next token: a keyword as "<NAME>", a macro's type as "~h", or "" at the end of the file.
  std::string peek();
  /// Moves past the next token if it is `token`.
  bool accept(std::string_view token);
  void expect(std::string_view token);

  /// `what` names the number in the message if it is out of range.
  int count(std::string_view what, int least, int most);
  double real();
  std::string name();

  /// Throws InputError at the last thing read.
  [[noreturn]] void fail(const std::string& cause) const;
  [[noreturn]] void fail_expecting(std::string_view wanted);

 private:
  std::string token();
  std::string_view word();
  std::uint32_t big_endian(std::size_t bytes);
  void skip_blanks();

  std::string source_;
  bool has_binary_;
  std::string bytes_;
  std::size_t position_ = 0;
  std::size_t start_ = 0;  ///< of the last thing read
  bool binary_numbers_ = false;
};

}  // namespace earsim::host
