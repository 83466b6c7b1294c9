// Turns the rows, as they are written down, into the table.
#include "isa/cfx/table.hpp"

#include <bit>
#include <deque>
#include <map>
#include <sstream>
#include <stdexcept>
#include <string>

#include "isa/cfx/semantics.hpp"

namespace earsim::cfx {
namespace {

int token_bits(const std::string& token) {
  if (token == "_") return 0;
  if (token[0] == '0' || token[0] == '1') return static_cast<int>(token.size());
  if (token.size() > 1) return std::stoi(token.substr(1));
  return static_cast<int>(std::bit_width(operand_type(token[0]).choices.size() - 1));
}

/// Sets the operation's mask and match, and returns its fields by letter.
std::map<char, Field> lay_out(const Row& row, Operation& operation) {
  std::vector<std::string> tokens;
  int spare = slot_bits(row.slot);
  std::istringstream layout{std::string(row.layout)};
  for (std::string token; layout >> token; tokens.push_back(token)) spare -= token_bits(token);

  std::map<char, Field> fields;
  int shift = slot_bits(row.slot);
  for (const std::string& token : tokens) {
    const int bits = token == "_" ? spare : token_bits(token);
    shift -= bits;
    if (bits < 0 || shift < 0) break;
    if (token[0] >= 'a') {
      fields[token[0]] = {&operand_type(token[0]), shift, bits, token[0]};
      continue;
    }
    operation.mask |= ((1U << bits) - 1) << shift;
    if (token != "_") operation.match |= std::stoul(token, nullptr, 2) << shift;
  }
  if (shift != 0) throw std::logic_error("wrong width: " + std::string(row.syntax));
  return fields;
}

class Table {
 public:
  Table() {
    for (const auto& rows : {compute_rows(), transfer_rows(), control_rows()}) {
      for (const Row& row : rows) add(row);
    }
  }

  std::span<const Operation> operations() const { return operations_; }

 private:
  void add(const Row& row) {
    Operation operation{.slot = row.slot, .summary = row.summary};
    const std::map<char, Field> fields = lay_out(row, operation);
    std::string& syntax = syntaxes_.emplace_back();
    for (const char character : row.syntax) {
      if (syntax.ends_with('{') && character != '}') {
        operation.fields.push_back(fields.at(character));
      } else {
        syntax += character;
      }
    }
    operation.syntax = syntax;
    operation.semantics = &semantics_.emplace_back(row.semantics);
    operations_.push_back(std::move(operation));
  }

  std::vector<Operation> operations_;
  std::deque<std::string> syntaxes_;
  std::deque<Semantics> semantics_;
};

}  // namespace

std::span<const Operation> operations() {
  static const Table table;
  return table.operations();
}

}  // namespace earsim::cfx
