#include "isa/hear/manual.hpp"

#include <fmt/core.h>

#include "isa/hear/chain.hpp"

namespace earsim::hear {
namespace {

constexpr std::string_view kPreface = R"(# HEAR's functions

<!-- Generated from isa/hear by `earsim manual`. Do not edit. -->

HEAR runs chains of functions beside the CFX. The paper names the kinds of function and gives the
cycles of five. Their parameters, their arithmetic and all other costs are earsim's own design.

```asm
        .chain spectrum, interrupt=0
        window input=fifo_read_view(0), coefficients=hamming, output=frame, count=128
        fft input=frame, output=bins, size=128, exponent=block_exponent
        magnitude input=bins, output=bins, count=64
        log input=bins, output=levels, count=64, exponent=block_exponent
        .endchain
```

## Numbers

- A word is a Q23 fraction unless its function says otherwise. A complex value is two words, the
  real part first.
- Products are summed exactly. A result is multiplied by 2^`shift`, rounded to the nearest word
  with ties to even, and saturated. Saturations are counted. Every host gives the same bits.
- Operands lie in shared RAM or in a view of a FIFO. A step reads them all at its first cycle and
  writes at its last, so an output may overwrite an input. HEAR keeps nothing between steps.
- In block floating point a vector shares one exponent word, and each value is word * 2^exponent.
  A transform with an `exponent` operand normalises its output, so that quiet input keeps its
  precision. `log`, `shift`, `scale` and the inverse transforms take that word back in.
- Inside a transform the input is normalised into 29-bit words, twiddle factors are Q23, and each
  butterfly rounds once. Nothing overflows there.

## Chains in memory

A chain is its steps, then an end word. Any other word, or a parameter out of range, is a fault.

| Word | Bits 23 to 16 | Bits 15 to 0 |
|---|---|---|
| First of a step | The function's code | The number of parameters. A word for each follows, in the order of the function's table; an operand that is left out is 0 |
| End | 127 | 0, or 1 + the number of the interrupt to raise |

## Costs

A step takes its formula's cycles, rounded up. The platform sets the coefficients, as
`hear.cost.NAME`. **Fitted** ones were chosen so that `window` of 128, `fft` of 128, `magnitude` of
64, `log` of 18 and `matrix` of 4 by 18 take the cycles in the paper's Table 1. One figure cannot
fix two or three coefficients, so the way that they divide it, and hence the cost at any other size,
is a judgement. Other costs are **assumed**, and none beats one multiply a cycle outside the FFT.

The formulas are for one lane. With `hear.lanes`, that many elements, terms, butterflies of a stage
or sections of a `biquad` are worked on at once. Set-up and `matrix_row` do not shrink.

| Coefficient | Meaning | Basis |
|---|---|---|
)";

std::string accepted_values(const Parameter& parameter) {
  switch (parameter.kind) {
    case Parameter::Kind::kAddress:
      if (parameter.read && parameter.written) return "address, read and written";
      return parameter.read ? "address, read" : "address, written";
    case Parameter::Kind::kPowerOfTwo:
      return fmt::format("a power of two, {} to {}", parameter.least, parameter.most);
    case Parameter::Kind::kInteger:
      return fmt::format("{} to {}", parameter.least, parameter.most);
    case Parameter::Kind::kWord:
      break;
  }
  return "a word";
}

std::string default_value(const Parameter& parameter) {
  if (!parameter.fallback) return "required";
  return parameter.kind == Parameter::Kind::kAddress ? "none" : std::to_string(*parameter.fallback);
}

std::string function_section(const Function& function) {
  std::string text = fmt::format(
      "\n### {}\n\n{}.\n\nCode {}. Cycles ({}): `{}`.\n\n"
      "| Parameter | Takes | Default | Meaning |\n|---|---|---|---|\n",
      function.name, function.summary, function_code(function), basis_name(function.cost.basis),
      function.cost.formula);
  for (const Parameter& parameter : function.parameters) {
    text += fmt::format("| `{}` | {} | {} | {} |\n", parameter.name, accepted_values(parameter),
                        default_value(parameter), parameter.description);
  }
  return text;
}

}  // namespace

std::string manual() {
  std::string text(kPreface);
  for (const Coefficient& coefficient : coefficients()) {
    text += fmt::format("| `{}` | {} | {} |\n", coefficient.key, coefficient.description,
                        basis_name(coefficient.basis));
  }
  text += "\n## Functions\n\n";
  for (const Function& function : functions()) {
    text += fmt::format("[`{0}`](#{0})\n", function.name);
  }
  for (const Function& function : functions()) text += function_section(function);
  return text;
}

}  // namespace earsim::hear
