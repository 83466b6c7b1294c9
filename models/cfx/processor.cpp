#include "models/cfx/processor.hpp"

#include <fmt/core.h>

#include <utility>

namespace earsim::cfx {
namespace {

/// Observers and the translator run on this thread, and need more than SystemC's default.
constexpr std::size_t kStackBytes = 8 << 20;

}  // namespace

Processor::Processor(const sc_core::sc_module_name& name, Context& context, const Image& image,
                     InterruptController& interrupts)
    : sc_module(name), context_(context), image_(image), interrupts_(interrupts) {
  payload_.set_extension(&refusal_);
  using SC_CURRENT_USER_MODULE = Processor;
  SC_THREAD(execute);
  set_stack_size(kStackBytes);
}

Processor::~Processor() { payload_.clear_extension(&refusal_); }

void Processor::end_of_elaboration() {
  core_.emplace(context_.config, image_,
                Surroundings{bus.map(kSharedBase), context_.banks, context_.lines, context_.sleep,
                             context_.observers, this},
                context_.setup.engine, context_.setup.jitter);
}

Cycles Processor::horizon() const {
  if (context_.end) return 0;
  return context_.clock.cycle_after(sc_core::sc_time_to_pending_activity(simcontext()));
}

void Processor::execute() {
  while (!context_.end) {
    core_->run(horizon());
    if (core_->stopped()) return context_.finish(core_->cycle(), core_->fault());
    if (core_->idle()) {
      wait(interrupts_.activated);
      core_->sleep_until(context_.clock.cycle_after());
    } else {
      wait(context_.clock.delay_until(core_->cycle(), Turn::kCfx));
    }
  }
}

DeviceBus::Reply Processor::access(Address address, bool write, Word24& word, Cycles cycle) {
  sc_core::sc_time delay = context_.clock.delay_until(cycle, Turn::kCfx);
  // The chip's own devices act as of the annotated time. Those of other people may not.
  const bool external = address >= kExternalBase;
  if (external) wait(std::exchange(delay, sc_core::SC_ZERO_TIME));
  aim_payload(payload_, address, write, word);
  bus.socket->b_transport(payload_, delay);

  if (payload_.is_response_ok()) {
    const Cycles stall = external ? context_.clock.cycle_after(delay) - cycle : 0;
    return {Reply::Status::kDone, stall, horizon()};
  }
  if (payload_.get_response_status() == tlm::TLM_ADDRESS_ERROR_RESPONSE) return {};
  if (refusal_.reason.empty()) {
    refusal_.reason =
        fmt::format("the device at X:0x{:04X} answers {}", address, payload_.get_response_string());
  }
  return {.status = Reply::Status::kRefused, .reason = refusal_.reason};
}

std::optional<Word24> Processor::peek_device(Address address) {
  tlm::tlm_generic_payload payload;
  Word24 word = 0;
  aim_payload(payload, address, false, word);
  if (bus.socket->transport_dbg(payload) != sizeof word) return std::nullopt;
  return wrap_word(word);
}

}  // namespace earsim::cfx
