// A HEAR function on host vectors, for reference models: the same kernel that the chip runs.
//
//   const hear::Routine fft("fft", {{"size", 128}});
//   fft.run({{"input", frame}, {"output", spectrum}, {"exponent", exponent}});
#pragma once

#include <initializer_list>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "isa/hear/chain.hpp"

namespace earsim::hear {

/// An operand by its parameter's name: a vector, array or span of words, or a single word.
struct Binding {
  template <typename Words>
  Binding(std::string_view parameter, Words&& words) : name(parameter) {
    if constexpr (requires { words.data(); }) {
      bind(words.data(), words.size());
    } else {
      bind(&words, 1);
    }
  }

  std::string_view name;
  std::span<const Word24> source;
  Word24* target = nullptr;  ///< null if the words are const

 private:
  void bind(const Word24* words, std::size_t size) { source = {words, size}; }
  void bind(Word24* words, std::size_t size) {
    source = {words, size};
    target = words;
  }
};

class Routine {
 public:
  using Setting = std::pair<std::string_view, std::int64_t>;

  /// `settings` are the parameters that are not addresses. Throws InputError as make_step() does.
  Routine(std::string_view function, std::initializer_list<Setting> settings);

  /// As on the chip, an output may overwrite an input. Returns how many values saturated. Throws
  /// std::invalid_argument for an operand that is unknown, missing, too short or wrongly const.
  int run(std::initializer_list<Binding> bindings) const;

 private:
  struct Operand {
    const Parameter* parameter;
    std::size_t words;
  };

  const Operand& operand_for(const Binding& binding) const;
  void copy_inputs_within(std::span<const Word24> output, Buffers& buffers) const;

  Step step_;
  std::vector<Operand> operands_;
};

}  // namespace earsim::hear
