#include "sim/bound/rest.hpp"

#include "sim/bound/explorer.hpp"

namespace earsim::bound {
namespace {

/// Of all proofs together. What is not proved by then is charged for conflicts.
constexpr std::uint64_t kMostProofSteps = 5'000'000;

/// The variables that could be a flag or a small count.
std::vector<FollowedWord> flag_words(const Image& image, const Stepper& stepper) {
  std::vector<FollowedWord> words;
  for (const Symbol& symbol : image.symbols) {
    if (symbol.words != 1 || stepper.constant_at(symbol.space, symbol.address)) continue;
    const Word24 loaded = stepper.loaded_at(symbol.space, symbol.address).value_or(-1);
    if (loaded < 0 || loaded >= ScheduleState::kAnyWord) continue;
    words.push_back({symbol.space, symbol.address, loaded});
  }
  return words;
}

class RestProver {
 public:
  RestProver(const ChipConfig& config, const Outline& outline, Stepper& stepper)
      : config_(config), outline_(outline), stepper_(stepper), at_rest_(stepper.extent()) {}

  /// Each proof holds by itself, so what they find adds up. Returns whether a handler can run.
  bool prove(const std::optional<FollowedWord>& word) {
    ScheduleTracker tracker(stepper_.extent(), word);
    const Writes writes = stepper_.writes();
    stepper_.follow_schedule(&tracker);
    const bool is_proved = settle(tracker);
    stepper_.follow_schedule(nullptr);
    stepper_.writes() = writes;
    steps_ += tracker.steps();
    for (Address address = 0; is_proved && address < stepper_.extent(); ++address) {
      if (tracker.is_at_rest(address)) at_rest_[address] = true;
    }
    return tracker.handlers().entered_in != ScheduleStates();
  }

  const std::vector<bool>& at_rest() const { return at_rest_; }

 private:
  /// Follows the program, and each handler from each state in which it can be entered, until that
  /// teaches nothing new. False if some of it could not be followed.
  bool settle(ScheduleTracker& tracker) {
    Explorer explorer(config_, outline_, stepper_);
    bool is_followed = true;
    const auto follow = [&](Address start, const Schedule& schedule) {
      is_followed = is_followed && steps_ + tracker.steps() < kMostProofSteps;
      if (is_followed) explorer.explore(start, Knowledge(schedule));
      is_followed = is_followed && !explorer.lost_track;
    };
    for (std::optional<ScheduleTracker::Handlers> known;
         is_followed && known != tracker.handlers();) {
      known = tracker.handlers();
      follow(0, tracker.at_reset());
      ScheduleStates(tracker.handlers().entered_in).for_each([&](const ScheduleState& state) {
        for (int line = 0; line < kInterruptCount; ++line) {
          const std::optional<Schedule> entry = ScheduleTracker::at_vector(line, state);
          if (entry) follow(kFirstVector + line, *entry);
        }
        tracker.end_handler(state);
      });
    }
    return is_followed;
  }

  const ChipConfig& config_;
  const Outline& outline_;
  Stepper& stepper_;
  std::vector<bool> at_rest_;
  std::uint64_t steps_ = 0;
};

}  // namespace

std::vector<bool> find_rest(const ChipConfig& config, const Image& image, const Outline& outline,
                            Stepper& stepper) {
  RestProver prover(config, outline, stepper);
  // A word can tell only what one handler has left for another, or for the main program.
  if (prover.prove(std::nullopt)) {
    for (const FollowedWord& word : flag_words(image, stepper)) prover.prove(word);
  }
  return prover.at_rest();
}

}  // namespace earsim::bound
