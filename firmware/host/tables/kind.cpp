#include "firmware/host/tables/kind.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "isa/assembler/expression.hpp"
#include "isa/assembler/limits.hpp"
#include "isa/memory_map.hpp"
#include "isa/text/text_file.hpp"
#include "isa/text/words.hpp"

namespace earsim::host {
namespace {

constexpr std::string_view kSeparators = " \t,";
/// Labels, constants and tables together.
constexpr std::size_t kMostEntries = 10'000;

/// A line, taken word by word.
class Words {
 public:
  Words(std::string_view line, const std::string& source, int number)
      : line_(take_until(line, '#')), source_(source), number_(number) {}

  /// "" at the end of the line.
  std::string_view next() {
    start_ = std::min(line_.find_first_not_of(kSeparators, end_), line_.size());
    end_ = std::min(line_.find_first_of(kSeparators, start_), line_.size());
    return line_.substr(start_, end_ - start_);
  }

  std::string_view rest() {
    if (next().empty()) fail("expected a name");
    end_ = line_.find_last_not_of(" \t") + 1;
    return line_.substr(start_, end_ - start_);
  }

  double number(std::string_view word) const {
    const std::optional<double> value = parse_real(word);
    if (!value) fail(fmt::format("expected a number, found '{}'", word));
    return *value;
  }

  /// Whether the last word runs on as in "0,5", on a line with no decimal point to tell by.
  bool may_have_decimal_comma() const {
    const std::string_view after = line_.substr(end_);
    return !has_point_ && after.size() > 1 && after[0] == ',' && is_digit(after[1]);
  }

  std::string name() {
    std::string word(next());
    if (word.empty() || is_digit(word[0]) || !std::ranges::all_of(word, is_name_letter)) {
      fail("expected a name of letters, digits and underscores");
    }
    return word;
  }

  [[noreturn]] void fail(const std::string& cause) const {
    throw InputError({source_, number_, static_cast<int>(start_) + 1}, cause);
  }

 private:
  std::string_view line_;
  const std::string& source_;
  int number_;
  bool has_point_ = line_.contains('.');
  std::size_t start_ = 0;
  std::size_t end_ = 0;
};

class TablesModel : public Model {
 public:
  explicit TablesModel(const File& file) {
    const std::string text = clean_text(file.bytes, file.name);
    int number = 0;
    for (std::string_view rest = text; !rest.empty();) {
      Words words(take_until(rest, '\n'), file.name, ++number);
      const std::string_view first = words.next();
      if (first.empty()) continue;
      statement(first, words);
      if (facts_.labels.size() + data_.constants.size() + data_.tables.size() > kMostEntries) {
        words.fail(
            fmt::format("a file holds at most {} labels, constants and tables", kMostEntries));
      }
      if (!words.next().empty()) words.fail("expected the end of the line");
    }
    if (!has_format_) throw InputError({file.name}, "the file is empty; expected 'tables 1'");
  }

  const ModelFacts& facts() const override { return facts_; }
  ModelData data(const Parameters&) const override { return data_; }

 private:
  void statement(std::string_view first, Words& words) {
    if (!has_format_) {
      if (first != "tables") {
        words.fail("this is no model of the kind 'tables': those begin 'tables 1'");
      }
      if (words.next() != "1") words.fail("this earsim reads format 1 of 'tables'");
      has_format_ = true;
    } else if (first == "label") {
      facts_.labels.emplace_back(words.rest());
    } else if (first == "constant") {
      const std::string name = new_name(words);
      data_.constants[name] = word(words.next(), std::nullopt, words);
    } else if (first == "table") {
      open_table(words);
      append(words.next(), words);
    } else if (table_ != nullptr) {
      append(first, words);
    } else {
      words.fail(fmt::format("expected 'label', 'constant' or 'table', found '{}'", first));
    }
  }

  void append(std::string_view first, Words& words) {
    for (std::string_view text = first; !text.empty(); text = words.next()) {
      table_->words.push_back(word(text, table_->fraction_bits, words));
      if (table_->words.size() > kMaxProgramWords) words.fail("no memory holds so long a table");
    }
  }

  std::string new_name(Words& words) const {
    std::string name = words.name();
    if (data_.constants.contains(name) || data_.tables.contains(name)) {
      words.fail(fmt::format("'{}' is defined twice", name));
    }
    return name;
  }

  void open_table(Words& words) {
    table_ = &data_.tables[new_name(words)];
    const std::string format = lower_case(words.next());
    if (format == "integer") return;
    table_->fraction_bits = assembly::named_format(format);
    if (!table_->fraction_bits || table_->fraction_bits > assembly::kMaxFractionBits) {
      words.fail("expected the table's format: 'integer', or 'q0' to 'q63'");
    }
  }

  /// As in the assembler, exactly full scale gives the largest word.
  static Word24 word(std::string_view text, std::optional<int> fraction_bits, const Words& words) {
    const double value = words.number(text);
    if (!fraction_bits && value != std::floor(value)) words.fail("expected a whole number");
    if (fraction_bits && words.may_have_decimal_comma()) {
      words.fail("write a fraction with a point, or put a blank after the comma between numbers");
    }
    const double limit = -to_real(kWordMin, fraction_bits.value_or(0));
    if (std::abs(value) > limit || (!fraction_bits && value == limit)) {
      words.fail(fmt::format("{} does not fit the format, whose full scale is {}", text, limit));
    }
    return quantise(value, fraction_bits.value_or(0));
  }

  bool has_format_ = false;
  ModelFacts facts_;
  ModelData data_;
  Table* table_ = nullptr;  ///< the one that numbers go to
};

}  // namespace

ModelKind tables_kind() {
  return {.name = "tables",
          .load = [](const File& model, const std::optional<File>&) -> std::unique_ptr<Model> {
            return std::make_unique<TablesModel>(model);
          }};
}

}  // namespace earsim::host
