#include "models/cfx/processor.hpp"

#include <fmt/core.h>

namespace earsim::cfx {
namespace {

/// Observers and the translator run on this thread, and need more than SystemC's default.
constexpr std::size_t kStackBytes = 8 << 20;

/// The chip lets whatever else is due at the same time go first. Two chips would give way to each
/// other for ever, so after this many delta cycles it takes its cycle.
constexpr int kMostDeltasYielded = 16;

}  // namespace

Processor::Processor(const sc_core::sc_module_name& name, Context& context, const Image& image)
    : sc_module(name), context_(context), image_(image) {
  payload_.set_extension(&extension_);
  using SC_CURRENT_USER_MODULE [[maybe_unused]] = Processor;  // for SystemC 2
  SC_THREAD(execute);
  set_stack_size(kStackBytes);
}

Processor::~Processor() { payload_.clear_extension(&extension_); }

void Processor::end_of_elaboration() {
  transport_ = bus.socket[0];
  core_.emplace(context_.config, image_,
                Surroundings{bus.map(kSharedBase), context_.banks, context_.lines, context_.sleep,
                             context_.observers, this},
                context_.setup.engine, context_.setup.jitter);
}

void Processor::execute() {
  for (int deltas_yielded = 0; !context_.end;) {
    look_outside();
    if (deltas_yielded >= kMostDeltasYielded) outside_ = std::max(outside_, synchronised_ + 1);
    core_->sleep_until(std::min(synchronised_, context_.agenda.next()));
    run_ahead();
    if (context_.end) break;
    // From the kernel's next event on, the core cannot be sure of what it would see.
    const Cycles next =
        std::min(context_.agenda.next(), core_->idle() ? Agenda::kNever : core_->cycle());
    const sc_core::sc_time delay = context_.clock.delay_until(next);
    deltas_yielded = delay == sc_core::SC_ZERO_TIME ? deltas_yielded + 1 : 0;
    wait(delay, context_.disturbed);
  }
  context_.finished.notify(context_.clock.delay_until(*context_.end));
}

void Processor::run_ahead() {
  Agenda& agenda = context_.agenda;
  while (!context_.end) {
    core_->run(limit());
    if (core_->stopped()) return context_.finish(core_->cycle(), core_->fault());
    const Cycles next = agenda.next();
    if (context_.end || next >= outside_) return;
    const bool moves_audio = agenda.next_turn() == Turn::kIoc;
    if (moves_audio && next > synchronised_ + context_.setup.audio_quantum) return;
    core_->sleep_until(next);
    agenda.ring_next();
    // The audio port may belong to a platform, and notify its events.
    if (moves_audio && context_.setup.audio_quantum == 0) look_outside();
  }
}

void Processor::look_outside() {
  synchronised_ = context_.clock.cycle_after();
  outside_ = sc_core::sc_pending_activity()
                 ? context_.clock.cycle_after(sc_core::sc_time_to_pending_activity(simcontext()))
                 : Agenda::kNever;
}

Cycles Processor::limit() const {
  return context_.end ? 0 : std::min(outside_, context_.agenda.next());
}

/// The chip's own devices act as of the cycle in the extension.
DeviceBus::Reply Processor::access(Address address, bool write, Word24& word, Cycles cycle) {
  aim_payload(payload_, address, write, word);
  if (address >= kExternalBase) return access_outside(address, cycle);
  extension_.cycle = cycle;
  sc_core::sc_time delay;
  transport_->b_transport(payload_, delay);
  return payload_.is_response_ok() ? Reply{Reply::Status::kDone, 0, limit()} : failure(address);
}

/// Devices outside it need the real time, and must not see the extension: they may be another such
/// chip.
[[gnu::noinline]] DeviceBus::Reply Processor::access_outside(Address address, Cycles cycle) {
  wait(context_.clock.delay_until(cycle));
  payload_.clear_extension(&extension_);
  sc_core::sc_time delay;
  transport_->b_transport(payload_, delay);
  payload_.set_extension(&extension_);
  look_outside();
  if (!payload_.is_response_ok()) return failure(address);
  return {Reply::Status::kDone, context_.clock.cycle_after(delay) - cycle, limit()};
}

[[gnu::cold]] DeviceBus::Reply Processor::failure(Address address) {
  if (payload_.get_response_status() == tlm::TLM_ADDRESS_ERROR_RESPONSE) return {};
  if (extension_.refusal.empty()) {
    extension_.refusal =
        fmt::format("the device at X:0x{:04X} answers {}", address, payload_.get_response_string());
  }
  return {.status = Reply::Status::kRefused, .reason = extension_.refusal};
}

std::optional<Word24> Processor::peek_device(Address address, Cycles cycle) {
  tlm::tlm_generic_payload payload;
  Word24 word = 0;
  aim_payload(payload, address, false, word);
  CfxAccess extension;
  extension.cycle = cycle;
  if (address < kExternalBase) payload.set_extension(&extension);
  const bool answered = bus.socket->transport_dbg(payload) == sizeof word;
  payload.clear_extension(&extension);  // or the payload would free it
  return answered ? std::optional(wrap_word(word)) : std::nullopt;
}

}  // namespace earsim::cfx
