#include "random_code.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "isa/assembler/disassembler.hpp"
#include "isa/cfx/register_file.hpp"

namespace earsim::test {
namespace {

constexpr int kRoutines = 4;

// Private X RAM ends at 0x1000. Instructions use the middle of it, or of the buffer that HEAR works
// on, and cannot stray as far as the chain.
constexpr const char* kPrologue = R"(
        .entry boot
        .vector IRQ_TIMER, tick
        .vector IRQ_FIFO0, audio_ready
        .vector IRQ_HEAR0, tick
        .section shared
buffer: .zero 1024
ring:   .space 256
        .chain work, interrupt=0
        window input=fifo_read_view(0), coefficients=buffer + 500, output=buffer + 448, count=64
        fft input=buffer + 448, output=buffer + 700, size=64
        .endchain
        .section x
        .org 0xF00
saved:  .zero 1
        .section program
        .function tick
        add a3, a3, a0
        xor a2, a2, a3
        tst a2
        reti
        .endfunction
        .function audio_ready
        st x:[saved], x0
        ld x0, x:[HEAR_BUSY]
        tst x0
        jne @busy
        set HEAR_LAUNCH, work
@busy:  set FIFO0_CONSUME, 16
        .probe saved, saved
        ld x0, x:[saved]
        reti
        .endfunction
        .function boot
        set FIFO0_START, ring
        set FIFO0_SIZE, 200
        set IOC_BLOCK, 16
        set IRQ_ENABLE, 1 << IRQ_TIMER | 1 << IRQ_FIFO0 | 1 << IRQ_HEAR0
        set IOC_ENABLE, IOC_INPUT0
)";

bool is_plain(const cfx::MicroOp& micro_op) {
  return micro_op.primitive != cfx::Primitive::kFlow && micro_op.space != Space::kP;
}

bool has_access(const cfx::Part& part) { return part.operation->syntax.contains(":["); }

}  // namespace

std::int64_t RandomCode::between(std::int64_t least, std::int64_t most) {
  std::uint64_t drawn = script_.empty() ? random_() : 0;
  for (std::int64_t left = most - least; left > 0 && !script_.empty(); left >>= 8) {
    drawn = drawn << 8 | static_cast<unsigned char>(script_.front());
    script_.remove_prefix(1);
  }
  return least + static_cast<std::int64_t>(drawn % (most - least + 1));
}

std::int64_t RandomCode::number(int bits) {
  const std::int64_t most = (std::int64_t{1} << (bits - 1)) - 1;
  switch (between(0, 3)) {
    case 0:
      return between(0, 1) == 0 ? most - between(0, 1) : -most - between(0, 1);
    case 1:
      return sign_extend(static_cast<std::int64_t>(random_()), static_cast<int>(between(1, bits)));
    default:
      return between(-most - 1, most);
  }
}

cfx::Part RandomCode::part(cfx::Slot slot) {
  const auto table = cfx::operations();
  cfx::Part part{};
  do {
    part.operation = &table[between(0, std::ssize(table) - 1)];
  } while (part.operation->slot != slot);
  auto* operand = part.operands.begin();
  for (const cfx::Field& field : part.operation->fields) {
    const auto& choices = field.type->choices;
    std::int64_t value = has_access(part) ? between(0, 15) : number(field.bits);
    if (field.type->kind == cfx::OperandType::Kind::kUnsigned) value &= (1 << field.bits) - 1;
    if (!choices.empty()) value = choices[between(0, std::ssize(choices) - 1)].value;
    *operand++ = static_cast<std::int32_t>(value);
  }
  return part;
}

std::vector<cfx::Part> RandomCode::instruction() {
  for (;;) {
    const auto formats = cfx::formats();
    std::vector<cfx::Part> parts;
    for (const cfx::Slot slot : formats[between(0, std::ssize(formats) - 1)].slots) {
      parts.push_back(part(slot));
    }
    if (!cfx::written_twice(parts) && std::ranges::all_of(cfx::record(parts), is_plain)) {
      return parts;
    }
  }
}

/// An instruction after the moves that make its accesses land in RAM.
std::string RandomCode::prepared_instruction(bool in_tight_loop) {
  const std::vector<cfx::Part> parts = instruction();
  std::string text;
  for (const cfx::Part& part : parts) {
    const std::vector<cfx::MicroOp> micro_ops = cfx::record({&part, 1});
    const std::uint32_t read = has_access(part) ? cfx::register_use(micro_ops).read : 0;
    const bool in_y = std::ranges::contains(micro_ops, Space::kY, &cfx::MicroOp::space);
    for (int pointer = 0; pointer < 8; ++pointer) {
      if ((read >> (cfx::kR0 + pointer) & 1) == 0) continue;
      const std::int64_t base = in_y || between(0, 1) == 0 ? 512 : kSharedBase + 500;
      text += fmt::format("mov r{0}, #{2}\n mov b{1}, #{3}\n mov l{1}, #{4}\n mov n{1}, #{5}\n",
                          pointer, pointer % 4, base + between(0, 7), base, between(8, 11),
                          between(1, 8));
    }
  }
  const std::string line = disassemble_instruction(*cfx::encode(parts, 0), 0) + '\n';
  // A load into an address register would send the next pass anywhere.
  const bool repeatable = std::ranges::none_of(parts, [](const cfx::Part& part) {
    return part.operation->syntax.starts_with("ld") && part.operands[0] >= cfx::kR0;
  });
  if (!in_tight_loop || !repeatable) return text + line;
  return text + fmt::format("loop #{1}, end{0}\n{2}end{0}:\n", labels_++, between(0, 20), line);
}

std::string RandomCode::statements(int count, int depth, int first_callable) {
  constexpr std::array kConditions = {"eq", "ne", "lt", "le", "gt", "ge"};
  std::string text = prepared_instruction(false);
  for (int i = 0; i < count; ++i) {
    const int label = labels_++;
    const char* condition = kConditions.at(between(0, 5));
    const auto inner = [&] { return statements(3, depth + 1, first_callable); };
    const std::int64_t kind = between(depth < 2 ? 0 : 3, 19);
    if (kind == 0) {
      text += fmt::format("mov y1, #{}\n", between(0, 4));
      text += fmt::format("loop y1, end{0}\n{1}end{0}:\n", label, inner());
    } else if (kind == 1) {
      text += fmt::format("loop #3, end{}\n{}break{}\n", label, inner(), condition);
      text += fmt::format("{}end{}:\n", inner(), label);
    } else if (kind == 2) {
      text += fmt::format("j{1} end{0}\n{2}end{0}:\n", label, condition, inner());
    } else if (kind == 3 && first_callable < kRoutines) {
      text += fmt::format("call routine{}\n", between(first_callable, kRoutines - 1));
    } else if (kind == 4 && first_callable < kRoutines) {
      text += fmt::format("mov r7, #routine{}\n call [r7]\n", kRoutines - 1);
    } else {
      text += prepared_instruction(kind < 8);
    }
  }
  return text;
}

std::string RandomCode::program() {
  std::string text = kPrologue;
  text += fmt::format("set TIMER_PERIOD, {}\n ei\nagain:\n", between(20, 3000));
  text += statements(25, 0, 0);
  text += between(0, 1) == 0 ? "sleep\n" : "ld a1, x:[TIMER_CYCLES]\n";
  text += "jmp again\n.endfunction\n";
  for (int routine = 0; routine < kRoutines; ++routine) {
    text += fmt::format(".function routine{}\n{}ret\n.endfunction\n", routine,
                        statements(8, 1, routine + 1));
  }
  return text;
}

}  // namespace earsim::test
