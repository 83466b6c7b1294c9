#include "sim/routine/test_file.hpp"

#include <fmt/core.h>

#include <cmath>
#include <map>

#include "isa/assembler/query.hpp"
#include "isa/cfx/register_file.hpp"
#include "sim/config/chip_settings.hpp"
#include "sim/config/references.hpp"

namespace earsim::routine {
namespace {

constexpr int kTestFileFormat = 1;

using cfx::register_named;

/// The items of a list, or the node itself.
std::span<const YamlNode> values_of(const YamlNode& node) {
  return node.kind == YamlNode::Kind::kList ? std::span(node.children) : std::span(&node, 1);
}

/// Goes over the tests twice: to collect their expressions, and then with the assembler's answers.
class TestReader {
 public:
  TestReader(const YamlNode& tests, const AssemblyInput& input) {
    for (const YamlNode& test : tests.items()) collect(test);
    image = assemble(input, queries_);
  }

  RoutineTest read(const YamlNode& node) const {
    RoutineTest test{.place = node.place};
    for (const char* key : {"setup", "call"}) {
      const YamlNode* routines = node.find(key);
      if (routines == nullptr) continue;
      for (const YamlNode& each : values_of(*routines)) test.calls.push_back(routine(each));
    }
    test.name =
        node.find("name") != nullptr ? node.optional_text("name") : node.optional_text("call");
    test.given = cells(node.find("given"));
    test.expected = cells(node.find("expect"));
    if (const YamlNode* tolerance = node.find("tolerance")) test.tolerance = amount(*tolerance);
    if (const YamlNode* limit = node.find("max_cycles")) test.max_cycles = amount(*limit);
    if (test.expected.empty() && !test.max_cycles) {
      throw InputError(node.place, "this test checks nothing; give it 'expect' or 'max_cycles'");
    }
    return test;
  }

  Image image;

 private:
  void ask(const std::string& expression, const Place& place) {
    if (asked_.emplace(expression, queries_.size()).second) queries_.push_back({expression, place});
  }
  const Query& answer(const std::string& expression) const {
    return queries_[asked_.at(expression)];
  }

  void collect(const YamlNode& test) {
    test.allow_keys({"name", "setup", "call", "given", "expect", "tolerance", "max_cycles"});
    ask(test.required("call").scalar(), test.required("call").place);
    for (const YamlNode& field : test.entries()) {
      if (field.key == "given" || field.key == "expect") {
        for (const YamlNode& entry : field.entries()) {
          if (!register_named(entry.key)) ask(entry.key, entry.place);
          for (const YamlNode& value : values_of(entry)) ask(value.scalar(), value.place);
        }
      } else if (field.key == "setup") {
        for (const YamlNode& value : values_of(field)) ask(value.scalar(), value.place);
      } else if (field.key != "name") {
        ask(field.scalar(), field.place);
      }
    }
  }

  Address routine(const YamlNode& node) const {
    const Query& query = answer(node.text);
    const std::int64_t* address = std::get_if<std::int64_t>(&query.value);
    if (query.space != Space::kP || address == nullptr || *address < 0 ||
        *address >= kMaxProgramWords) {
      throw InputError(node.place, fmt::format("'{}' is no label in the program", node.text));
    }
    return static_cast<Address>(*address);
  }

  double number(const YamlNode& node) const {
    return std::visit([](auto value) { return static_cast<double>(value); },
                      answer(node.text).value);
  }

  double amount(const YamlNode& node) const {
    const double value = number(node);
    if (value < 0 || value > 1e9) {
      throw InputError(node.place, fmt::format("'{}' must be from 0 to 1,000,000,000", node.key));
    }
    return value;
  }

  std::vector<Cell> cells(const YamlNode* state) const {
    std::vector<Cell> all;
    if (state == nullptr) return all;
    for (const YamlNode& entry : state->entries()) {
      if (const auto index = register_named(entry.key)) {
        entry.scalar();
        all.push_back(filled({entry.key, entry.place, index}, entry, kFractionBits));
      } else {
        add_words(entry, all);
      }
    }
    return all;
  }

  void add_words(const YamlNode& entry, std::vector<Cell>& all) const {
    const Query& start = answer(entry.key);
    const std::span<const YamlNode> values = values_of(entry);
    for (const Symbol& symbol : image.symbols) {
      if (symbol.space != start.space || symbol.space == Space::kP) continue;
      const std::int64_t address = std::get<std::int64_t>(start.value);
      if (address < symbol.address || address >= symbol.address + symbol.words) continue;
      std::int64_t offset = address - symbol.address;
      if (offset + std::ssize(values) > symbol.words) {
        throw InputError(entry.place,
                         fmt::format("these {} words run past the end of '{}', which has {}",
                                     values.size(), symbol.name, symbol.words));
      }
      for (const YamlNode& value : values) {
        const Cell cell{fmt::format("{}[{}]", symbol.name, offset), value.place, std::nullopt,
                        symbol.space, static_cast<Address>(symbol.address + offset)};
        all.push_back(filled(cell, value, symbol.fraction_bits));
        ++offset;
      }
      return;
    }
    throw InputError(entry.place,
                     fmt::format("'{}' is neither a register nor in labelled data", entry.key));
  }

  /// An integer is a word as it is; a real is in the format of where it goes.
  Cell filled(Cell cell, const YamlNode& node, std::optional<int> format) const {
    const bool wide = cell.register_index && cfx::is_accumulator(*cell.register_index);
    if (std::holds_alternative<double>(answer(node.text).value)) {
      if (!format) {
        throw InputError(
            node.place, fmt::format("{} has no Q format; write q({}, BITS)", cell.name, node.text));
      }
      cell.fraction_bits = format;
    }
    const double scaled = std::round(
        std::ldexp(number(node), cell.fraction_bits.value_or(0) + (wide ? kWordBits : 0)));
    const double full_scale = std::ldexp(1, (wide ? kAccumulatorBits : kWordBits) - 1);
    // As in source, an integer word may be written unsigned, and full scale is the largest word.
    const bool unsigned_word = !wide && !cell.fraction_bits;
    if (scaled < -full_scale || scaled > (unsigned_word ? kWordMask : full_scale)) {
      throw InputError(node.place, fmt::format("{} does not fit {}", node.text, cell.name));
    }
    const auto value = static_cast<std::int64_t>(scaled);
    cell.value = unsigned_word ? wrap_word(value)
                               : std::min(value, static_cast<std::int64_t>(full_scale) - 1);
    return cell;
  }

  std::vector<Query> queries_;
  std::map<std::string, std::size_t> asked_;
};

}  // namespace

TestFile load_test_file(const std::string& path, DesignRequest request) {
  const YamlNode document = load_yaml(path);
  document.require_format(kTestFileFormat);
  document.allow_keys({"format", "set", "tests"});
  if (const YamlNode* settings = document.find("set")) {
    const std::vector<Assignment> own = assignments_in(*settings);
    request.settings.insert(request.settings.begin(), own.begin(), own.end());
  }
  const YamlNode& tests = document.required("tests");
  if (tests.items().empty()) throw InputError(tests.place, "there are no tests");
  const Design design = resolve(request);
  TestReader reader(tests, assembly_input(design));
  TestFile file{chip_config(design.settings)};
  for (const YamlNode& test : tests.items()) file.tests.push_back(reader.read(test));
  file.image = std::move(reader.image);
  return file;
}

}  // namespace earsim::routine
