#include <algorithm>
#include <numeric>

#include "sim/host/workers.hpp"
#include "sim/run/excerpt.hpp"
#include "sim/run/read_ahead.hpp"
#include "sim/run/result.hpp"
#include "sim/run/simulate.hpp"
#include "support/catch.hpp"

namespace earsim {
namespace {

/// Word N has the value N.
Recording counting_recording(std::size_t words, int channels) {
  std::vector<Word24> values(words);
  std::ranges::iota(values, 0);
  return make_recording("counting", std::move(values), 20000, channels);
}

}  // namespace

TEST_CASE("reading ahead loses no sample, and sees the end in time", "[run]") {
  const Recording recording = counting_recording(2 * 50'001, 2);
  const auto source = play(recording);
  ReadAhead audio(*source, 2, 3000);
  std::vector<Word24> seen;
  std::size_t times_blind = 0;
  while (!audio.exhausted()) {
    const std::span<const Word24> words = audio.peek(7);
    seen.append_range(words);
    audio.consume(words.size() / 2);
    times_blind += audio.consumed() > 50'001 - 3000 && !audio.length() ? 1 : 0;
  }
  CHECK(times_blind == 0);
  CHECK(seen == recording.words);
}

TEST_CASE("an excerpt is short, and spans the whole recording", "[run]") {
  const Recording recording = counting_recording(1'000'000, 1);
  const auto source = play(recording);
  ExcerptTap tap(*source, 1);
  std::vector<Word24> block(999);
  while (tap.read(block) > 0) {
  }
  CHECK(tap.excerpt().size() <= 65536);
  CHECK(std::ranges::is_sorted(tap.excerpt()));
  CHECK(tap.excerpt().front() == 0);
  CHECK(tap.excerpt().back() > 870'000);
}

TEST_CASE("an outcome crosses from a worker, and is priced again without simulating", "[run]") {
  const Design design = resolve({.firmware = "fir"});
  const Image image = assemble(assembly_input(design));
  const Recording recording = counting_recording(2000, 1);
  const std::string bytes =
      in_worker([&] { return outcome_bytes(simulate(design, image, *play(recording), {})); });
  const Outcome outcome = outcome_from_bytes(bytes);
  CHECK(outcome_bytes(outcome) == bytes);
  CHECK(outcome.start.frames + outcome.steady.frames + outcome.drain.frames == 250);
  CHECK(outcome.cfx.all.total == outcome.steady.counters.cfx_total().cycles);
  CHECK_THROWS(outcome_from_bytes(bytes.substr(0, bytes.size() / 2)));

  const Design dearer = resolve({.firmware = "fir", .settings = {{"supply", "1.2 V"}}});
  CHECK(summarise(dearer, image, outcome).power.total.value >
        summarise(design, image, outcome).power.total.value);
}

}  // namespace earsim
