// Guest code and chains, chosen by a fuzzer's bytes. Raw bytes would fault at their first word, so
// most choices are legal, and the others lie just across an edge.
#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <string>
#include <vector>

#include "isa/assembler/image.hpp"
#include "isa/hear/chain.hpp"
#include "models/random_code.hpp"

namespace earsim::fuzz {

class Choices : public test::RandomCode {
 public:
  /// `bytes` must outlive this. The first few seed the choices that follow the last.
  explicit Choices(const std::string& bytes);

  bool one_in(int times) { return between(1, times) == times; }
  std::int64_t one_of(std::initializer_list<std::int64_t> values) {
    return values.begin()[between(0, std::ssize(values) - 1)];
  }

  /// Near the start or the end of a memory, on either side.
  Word24 address_near_an_edge(const MemoryWords& words);
  /// For the word at `address`. Jumps, calls and loops mostly stay near it.
  std::uint32_t instruction_word(Address address);
  /// The words of a step. Its sizes are seldom over `usual_size`.
  std::vector<Word24> step_words(int usual_size, const std::function<Word24()>& operand_address);

 private:
  cfx::Part whole_word_part(Address address);
  Word24 parameter_value(const hear::Parameter& parameter, int usual_size);
};

}  // namespace earsim::fuzz
