// Loops whose body is one block, which is where DSP code spends its time.
#include "models/cfx/jit/instruction_emitter.hpp"
#include "models/cfx/jit/program_emitter.hpp"
#include "models/cfx/jit/strides.hpp"

namespace earsim::cfx::jit {
namespace {

constexpr x86::Gpq kPasses = kFlowArgument;

/// The stack slots after those for spills: the passes left, then one for each pointer.
x86::Mem passes_left() { return x86::qword_ptr(x86::rsp, kSpillSlots * 8); }
x86::Mem bias_of(const Stride& stride) {
  return passes_left().cloneAdjusted((1 + stride.pointer - kR0) * 8);
}

/// Leaves the lowest address that all the passes reach in rdx and the highest in rsi.
void find_reach(CodeWriter& out, const Stride& stride) {
  const auto step = static_cast<std::int32_t>(stride.step);
  out.emit(x86::Inst::kIdMov, x86::rdx, out.home(stride.pointer));
  if (step == 1) {
    out.lea(x86::rsi, x86::ptr(x86::rdx, kPasses, 0, stride.highest - 1));
  } else {
    out.imul(kScratch, kPasses, step);
    out.lea(x86::rsi, x86::ptr(x86::rdx, stride.highest));
    const x86::Gpq& moving = step < 0 ? x86::rdx : x86::rsi;
    out.lea(moving, x86::ptr(moving, kScratch, 0, -step));
  }
  if (stride.lowest != 0) out.add(x86::rdx, stride.lowest);
}

/// Goes on only if the pointer stays within one RAM, and nothing can stall it there. For one in X,
/// sets the bias that makes it an index from the start of private RAM.
void check_reach(CodeWriter& out, const Stride& stride, const Label& refused) {
  const TranslationTarget& target = out.target;
  const MemoryConfig& memory = target.config.memory;
  const bool in_x = stride.space == Space::kX;
  const Label checked = out.newLabel();
  const auto check_shared = [&out, &target, stride, refused, checked] {
    out.cmp(x86::rdx, kSharedBase);
    out.jl(refused);
    out.cmp(x86::rsi, kSharedBase + target.shared.size());
    out.jge(refused);
    out.cmp(out.far(target.banks.held), 0);
    out.jne(refused);
    out.mov(kScratch, out.shared_bias());
    out.mov(bias_of(stride), kScratch);
    out.jmp(checked);
  };
  find_reach(out, stride);
  out.test(x86::rdx, x86::rdx);
  out.js(refused);
  out.cmp(x86::rsi, in_x ? memory.words.x : memory.words.y);
  out.jge(in_x && memory.shared_wait == 0 ? out.out_of_line(check_shared) : refused);
  if (in_x) out.mov(bias_of(stride), 0);
  out.bind(checked);
}

void apply_bias(CodeWriter& out, const Stride& stride) {
  const Label done = out.newLabel();
  out.cmp(bias_of(stride), 0);
  out.je(done);
  out.mov(kScratch, bias_of(stride));
  out.emit(x86::Inst::kIdAdd, out.home(stride.pointer), kScratch);
  for (const Address address : stride.instructions) {
    out.add(out.near(out.tallies[address].shared_accesses), kPasses);
  }
  out.bind(done);
}

}  // namespace

/// A footprint takes its cycle from the budget, so with a trail each pass pays for itself.
bool ProgramEmitter::is_loop_body(const Block& block) const {
  return !out_.trails() && program_.loops().contains(loop_range(block.begin, block.end)) &&
         flow_of(out_.plan.micro_ops[block.end - 1]) == nullptr;
}

/// Goes on only if kPasses passes of the block fit in the budget, and leaves their cycles in rdi.
void ProgramEmitter::price_passes(const Block& body, const Label& refused) {
  out_.imul(x86::rdi, kPasses, cycles(body.begin, body.end));
  out_.cmp(kBudget, x86::rdi);
  out_.jl(refused);
}

void ProgramEmitter::pay_for_passes(const Block& body) {
  out_.sub(kBudget, x86::rdi);
  out_.add(out_.near(out_.tallies[body.begin].runs), kPasses);
}

/// The rest of a loop that is open, paid for at once.
void ProgramEmitter::emit_open_loop(const Block& body) {
  const Label one_pass = out_.out_of_line([this, &body] { emit_one_pass(body); });
  const x86::Mem passes = out_.state(sequencer_.loop.passes);
  out_.cmp(out_.state(sequencer_.loop.range),
           static_cast<std::int32_t>(loop_range(body.begin, body.end)));
  out_.jne(one_pass);
  out_.mov(kPasses.r32(), passes);
  price_passes(body, one_pass);
  pay_for_passes(body);

  const Label top = out_.newLabel();
  out_.bind(top);
  emit_instructions(body, true);
  out_.dec(passes);
  out_.jnz(top);
  pop_loop();
  go_to(body.end);
}

/// Opens a loop of kPasses passes. One that can be checked in advance cannot be left half way, so
/// it runs here and now, with no checks inside and without ever being opened.
void ProgramEmitter::emit_loop(LoopRange range) {
  const auto& blocks = out_.plan.blocks;
  const auto body = std::ranges::lower_bound(blocks, loop_start(range), {}, &Block::begin);
  const bool simple = body != blocks.end() && loop_range(body->begin, body->end) == range &&
                      is_loop_body(*body) && program_[body->begin].row == out_.row;
  const auto open = [this, range] {
    push_loop(range);
    go_to(loop_start(range), true);
  };
  const auto strides = simple ? find_strides(out_.plan, *body) : std::nullopt;
  if (!strides) return open();

  const Label refused = out_.out_of_line(open);
  const auto for_x_strides = [&](auto emit) {
    for (const Stride& stride : *strides) {
      if (stride.space == Space::kX) emit(stride);
    }
  };
  price_passes(*body, refused);
  for (const Stride& stride : *strides) check_reach(out_, stride, refused);
  pay_for_passes(*body);
  for_x_strides([&](const Stride& stride) { apply_bias(out_, stride); });

  const Label top = out_.newLabel();
  out_.mov(passes_left(), kPasses);
  out_.bind(top);
  for (Address address = body->begin; address < body->end; ++address) {
    emit_instruction(out_, address, nullptr);
  }
  out_.dec(passes_left());
  out_.jnz(top);
  for_x_strides([&](const Stride& stride) {
    out_.mov(kScratch, bias_of(stride));
    out_.emit(x86::Inst::kIdSub, out_.home(stride.pointer), kScratch);
  });
  go_to(body->end);
}

}  // namespace earsim::cfx::jit
