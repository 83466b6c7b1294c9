// Runs every line of the files in cases/ on each engine. A line is
//
//   BEFORE => CODE => AFTER
//
// where " / " separates lines of code, and a halt follows them. A state lists registers (r0=5,
// a0=HIGH:LOW with the guard bits in HIGH) and words (x:8=5). All else starts at 0, and what AFTER
// does not name must not change. The expected values come from plain arithmetic, with no
// help from the simulator.
#include <fmt/core.h>

#include <map>
#include <set>
#include <sstream>

#include "isa/assembler/assembler.hpp"
#include "isa/cfx/table.hpp"
#include "isa/text/text_file.hpp"
#include "models/chip.hpp"
#include "sim/host/workers.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace earsim::cfx {
namespace {

using State = std::map<std::string, std::int64_t>;
constexpr Address kWatchedWords = 128;

struct InstructionCase {
  std::string line;
  State before;
  Image image;
  State after;
};

State parse_state(const std::string& text, State state = {}) {
  std::istringstream in(text);
  for (std::string item; in >> item;) {
    const std::string name = item.substr(0, item.find('='));
    const std::string number = item.substr(name.size() + 1);
    std::int64_t value = std::stoll(number, nullptr, 0);
    if (name[0] == 'a') value *= 1 << kWordBits;
    if (const std::size_t low = number.find(':'); low != std::string::npos) {
      value += std::stoll(number.substr(low + 1), nullptr, 0);
    }
    state[name] = value;
  }
  return state;
}

std::string state_text(const State& state) {
  std::string text;
  for (const auto& [name, value] : state) {
    if (value != 0) text += fmt::format("{}={:#x} ", name, value);
  }
  return text;
}

InstructionCase parse_case(const std::string& line) {
  const std::size_t first = line.find("=>");
  const std::size_t last = line.rfind("=>");
  std::string code = line.substr(first + 2, last - first - 2) + "\nhalt";
  for (std::size_t at = 0; (at = code.find(" / ")) != std::string::npos;) code[at + 1] = '\n';
  const State before = parse_state(line.substr(0, first));
  return {line, before, assemble_text(code), parse_state(line.substr(last + 2), before)};
}

std::vector<InstructionCase> instruction_cases() {
  const std::string folder = test::project_path("tests/isa/cfx/cases/");
  std::vector<InstructionCase> cases;
  for (const std::string& file : list_folder(folder)) {
    const std::string text = read_text_file(folder + file);
    for (const std::string_view line : split_lines(text)) {
      INFO(line);
      if (!line.empty() && line[0] != '#') cases.push_back(parse_case(std::string(line)));
    }
  }
  return cases;
}

/// Sets the state before a run, and reads it afterwards.
class StateBench : public Observer {
 public:
  explicit StateBench(State before) : state_(std::move(before)) {}

  unsigned interests() const override { return 0; }

  void start(Chip& chip) override {
    chip_ = &chip;
    each_register([&](int index, std::int64_t& value) { chip.registers().set(index, value); });
    each_word([&](Space space, Address at, std::int64_t& value) { chip.poke(space, at, value); });
  }

  void finish() override {
    each_register([&](int index, std::int64_t& value) { value = chip_->registers().get(index); });
    each_word([&](Space space, Address at, std::int64_t& value) {
      value = chip_->peek(space, at).value_or(0);
    });
    const std::optional<Fault>& fault = chip_->fault();
    result = fault ? fault->cause : chip_->halted() ? state_text(state_) : "it did not halt";
  }

  std::string result;

 private:
  void each_register(auto visit) {
    for (int index = 0; index < kLatch; ++index) {
      visit(index, state_[std::string(register_name(index))]);
    }
  }

  void each_word(auto visit) {
    for (Address address = 0; address < kWatchedWords; ++address) {
      visit(Space::kX, address, state_[fmt::format("x:{}", address)]);
      visit(Space::kY, address, state_[fmt::format("y:{}", address)]);
    }
  }

  State state_;
  Chip* chip_ = nullptr;
};

void check_cases_on(Engine engine) {
  const std::vector<InstructionCase> cases = instruction_cases();
  const auto outcomes = run_jobs(cases.size(), default_worker_count(), [&](std::size_t index) {
    StateBench bench(cases[index].before);
    run_chip({}, cases[index].image,
             {.engine = engine, .drain_cycles = 20'000'000, .observers = {&bench}});
    return bench.result;
  });
  for (std::size_t index = 0; index < cases.size(); ++index) {
    INFO(cases[index].line);
    CHECK(outcomes[index].bytes == state_text(cases[index].after));
  }
}

}  // namespace

TEST_CASE("the interpreter gives each instruction's expected values", "[cfx]") {
  check_cases_on(Engine::kInterpreter);
}

TEST_CASE("the translator gives each instruction's expected values", "[cfx]") {
  if (!jit_available()) {
    WARN("skipped: this build has no translator");
    return;
  }
  check_cases_on(Engine::kJit);
}

TEST_CASE("every operation has a case", "[cfx]") {
  std::set<const Operation*> covered;
  for (const InstructionCase& each : instruction_cases()) {
    for (const Segment& segment : each.image.segments) {
      for (const InstructionWord word : segment.words) {
        for (const Part& part : decode(word, 0)) covered.insert(part.operation);
      }
    }
  }
  for (const Operation& operation : operations()) {
    INFO(operation.syntax << ": " << operation.summary);
    // A lone nop fills both slots, and decode() gives only the second.
    CHECK((covered.contains(&operation) ||
           (operation.syntax == "nop" && operation.slot == Slot::kCompute)));
  }
}

}  // namespace earsim::cfx
