#include "firmware/host/htk/mmf_scanner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "isa/text/htk_string.hpp"
#include "isa/text/text_file.hpp"
#include "isa/text/words.hpp"

namespace earsim::host {
namespace {

constexpr std::array<std::string_view, 31> kKeywordsByCode = {
    "BEGINHMM", "USE",      "ENDHMM",   "NUMMIXES", "NUMSTATES", "STREAMINFO", "VECSIZE",  "NULLD",
    "POISSOND", "GAMMAD",   "RELD",     "GEND",     "DIAGC",     "FULLC",      "XFORMC",   "STATE",
    "TMIX",     "MIXTURE",  "STREAM",   "SWEIGHTS", "MEAN",      "VARIANCE",   "INVCOVAR", "XFORM",
    "GCONST",   "DURATION", "INVDIAGC", "TRANSP",   "DPROB",     "LLTC",       "LLTCOVAR"};
constexpr std::size_t kSetIdCode = 119;
constexpr std::size_t kLongestQuote = 24;
constexpr std::string_view kWordEnds = " \t\r\n<~";
constexpr const char* kCutShort = "the file ends in the middle of a definition";

/// Binary models begin with the keyword ':' 0; in UTF-16 text, '~' is followed by 0 as well.
bool holds_binary_models(const std::string& bytes) {
  using namespace std::string_view_literals;
  return bytes.contains(":\0"sv) && bytes.contains("~h");
}

}  // namespace

MmfScanner::MmfScanner(const File& file)
    : source_(file.name),
      has_binary_(holds_binary_models(file.bytes)),
      bytes_(has_binary_ ? file.bytes : clean_text(file.bytes, file.name)) {}

void MmfScanner::skip_blanks() {
  start_ = position_ = std::min(bytes_.find_first_not_of(kBlanks, position_), bytes_.size());
}

std::string_view MmfScanner::word() {
  skip_blanks();
  if (position_ == bytes_.size()) fail(kCutShort);
  position_ = std::min(bytes_.find_first_of(kWordEnds, position_ + 1), bytes_.size());
  return std::string_view(bytes_).substr(start_, position_ - start_);
}

std::uint32_t MmfScanner::big_endian(std::size_t bytes) {
  start_ = position_;
  if (bytes_.size() - position_ < bytes) fail(kCutShort);
  std::uint32_t value = 0;
  for (; bytes > 0; --bytes) value = value << 8 | static_cast<unsigned char>(bytes_[position_++]);
  return value;
}

std::string MmfScanner::token() {
  skip_blanks();
  if (position_ == bytes_.size()) return "";
  binary_numbers_ = has_binary_ && bytes_[position_] == ':';
  if (binary_numbers_) {
    const std::size_t code = big_endian(2) & 0xFF;
    if (code == kSetIdCode) return "<HMMSETID>";
    return code < kKeywordsByCode.size() ? fmt::format("<{}>", kKeywordsByCode[code])
                                         : fmt::format("binary keyword {}", code);
  }
  const std::string_view ahead = std::string_view(bytes_).substr(position_, kLongestQuote);
  if (ahead.size() > 1 && ahead[0] == '~') {
    position_ += 2;
    return std::string(ahead.substr(0, 2));
  }
  if (const std::size_t close = ahead.find('>'); ahead[0] == '<' && close != ahead.npos) {
    position_ += close + 1;
    return upper_case(ahead.substr(0, close + 1));
  }
  return fmt::format("'{}'", word().substr(0, kLongestQuote));
}

std::string MmfScanner::peek() {
  std::string next = token();
  position_ = start_;
  return next;
}

bool MmfScanner::accept(std::string_view wanted) {
  if (token() == wanted) return true;
  position_ = start_;
  return false;
}

void MmfScanner::expect(std::string_view wanted) {
  if (!accept(wanted)) fail_expecting(wanted);
}

int MmfScanner::count(std::string_view what, int least, int most) {
  const double value = binary_numbers_ ? static_cast<std::int16_t>(big_endian(2)) : real();
  if (value < least || value > most || value != std::floor(value)) {
    fail(fmt::format("{} is {}, but must be {}", what, value,
                     least == most ? fmt::format("{}", least)
                                   : fmt::format("a whole number from {} to {}", least, most)));
  }
  return static_cast<int>(value);
}

double MmfScanner::real() {
  if (binary_numbers_) {
    const double value = std::bit_cast<float>(big_endian(4));
    if (!std::isfinite(value)) fail("a number is not finite");
    return value;
  }
  const std::string_view text = word();
  const std::optional<double> value = parse_real(text);
  if (!value) fail(fmt::format("expected a number, found '{}'", text.substr(0, kLongestQuote)));
  return *value;
}

std::string MmfScanner::name() {
  skip_blanks();
  if (position_ == bytes_.size()) fail(kCutShort);
  std::string_view rest = std::string_view(bytes_).substr(position_);
  std::optional<std::string> name = take_htk_string(rest, kWordEnds);
  if (!name) fail("this name has no closing quote");
  if (rest.size() == bytes_.size() - position_) fail("expected a name");
  position_ = bytes_.size() - rest.size();
  return std::move(*name);
}

void MmfScanner::fail(const std::string& cause) const {
  if (has_binary_) throw InputError({source_}, fmt::format("at byte {}: {}", start_, cause));
  const std::string_view before = std::string_view(bytes_).substr(0, start_);
  const auto line = static_cast<int>(std::count(before.begin(), before.end(), '\n') + 1);
  throw InputError({source_, line, static_cast<int>(start_ - before.rfind('\n'))}, cause);
}

void MmfScanner::fail_expecting(std::string_view wanted) {
  const std::string found = token();
  fail(fmt::format("expected {}, found {}", wanted, found.empty() ? "the end of the file" : found));
}

}  // namespace earsim::host
