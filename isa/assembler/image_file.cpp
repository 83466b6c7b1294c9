#include "isa/assembler/image_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <iomanip>
#include <limits>
#include <sstream>

#include "isa/assembler/layout.hpp"
#include "isa/assembler/limits.hpp"

namespace earsim {
namespace {

constexpr std::string_view kImageMagic = "earsim-image";
constexpr int kImageVersion = 1;
constexpr std::array<std::string_view, 3> kSpaceWords = {"x", "y", "p"};
constexpr std::array<std::string_view, 5> kMarkWords = {"probe", "decision", "frame_done", "bound",
                                                        "saturates"};
constexpr std::int64_t kLargestInt = std::numeric_limits<int>::max();
constexpr std::int64_t kLargestWord = std::numeric_limits<std::uint32_t>::max();

/// The end of the RAM that holds `address`.
Address ram_end(Space space, Address address) {
  if (space == Space::kP) return kMaxProgramWords;
  const bool shared = assembly::section_at(space, address) == assembly::Section::kShared;
  return shared ? kSharedBase + kMaxSharedWords : kMaxPrivateWords;
}

// The layout of each record is stated once, for a `File` that is an ImageWriter or an ImageReader.

void visit_place(auto& file, auto& place) {
  file.text(place.source);
  file.number(place.line, 0, kLargestInt);
  file.number(place.column, 0, kLargestInt);
}

void visit_address(auto& file, auto& space, auto& address) {
  file.choice(space, kSpaceWords);
  file.number(address, 0, ram_end(space, kSharedBase));
}

void visit_segment(auto& file, auto& segment) {
  visit_address(file, segment.space, segment.address);
  int column = 0;
  file.list(segment.words, ram_end(segment.space, segment.address) - segment.address,
            [&](auto& word) {
              if (column++ % 8 == 0) file.next_line();
              file.number(word, 0, segment.space == Space::kP ? kLargestWord : kWordMask, 16);
            });
}

void visit_symbol(auto& file, auto& symbol) {
  file.text(symbol.name);
  visit_address(file, symbol.space, symbol.address);
  file.number(symbol.words, 0, ram_end(symbol.space, symbol.address) - symbol.address);
  file.format(symbol.fraction_bits);
  visit_place(file, symbol.place);
}

void visit_line(auto& file, auto& line) {
  visit_address(file, line.space, line.address);
  visit_place(file, line.place);
  file.list(line.expanded_from, assembly::kMaxDepth, [&](auto& call) { visit_place(file, call); });
}

void visit_function(auto& file, auto& function) {
  file.text(function.name);
  file.number(function.begin, 0, kMaxProgramWords);
  file.number(function.end, function.begin, kMaxProgramWords);
}

void visit_chain(auto& file, auto& chain) {
  constexpr Address kLast = kSharedBase + kMaxSharedWords - 1;
  file.text(chain.name);
  file.number(chain.address, kSharedBase, kLast);
  file.list(chain.steps, kMaxSharedWords, [&](auto& step) {
    file.text(step.name);
    file.number(step.address, chain.address, kLast);
  });
}

void visit_mark(auto& file, auto& mark) {
  file.choice(mark.kind, kMarkWords);
  visit_address(file, mark.space, mark.address);
  visit_place(file, mark.place);
  if (mark.kind == Mark::Kind::kLoopBound) file.number(mark.bound, 0, kLargestWord);
  if (mark.kind != Mark::Kind::kProbe && mark.kind != Mark::Kind::kDecision) return;
  file.text(mark.name);
  visit_address(file, mark.data_space, mark.data_address);
  file.number(mark.words, 1, ram_end(mark.data_space, mark.data_address) - mark.data_address);
  file.number(mark.fraction_bits, -assembly::kMaxFractionBits, assembly::kMaxFractionBits);
}

void visit_image(auto& file, auto& image) {
  file.keyword("used");
  file.number(image.used.x, 0, kMaxPrivateWords);
  file.number(image.used.y, 0, kMaxPrivateWords);
  file.number(image.used.shared, 0, kMaxSharedWords);
  file.number(image.used.program, 0, kMaxProgramWords);
  const auto records = [&](std::string_view keyword, auto& list, auto visit) {
    file.keyword(keyword);
    file.list(list, assembly::kMaxLines, [&](auto& record) {
      file.next_line();
      visit(record);
    });
  };
  records("segments", image.segments, [&](auto& each) { visit_segment(file, each); });
  records("symbols", image.symbols, [&](auto& each) { visit_symbol(file, each); });
  records("functions", image.functions, [&](auto& each) { visit_function(file, each); });
  records("chains", image.chains, [&](auto& each) { visit_chain(file, each); });
  records("marks", image.marks, [&](auto& each) { visit_mark(file, each); });
  records("lines", image.lines, [&](auto& each) { visit_line(file, each); });
  file.keyword("end");
}

class ImageWriter {
 public:
  ImageWriter() { out_ << kImageMagic << ' ' << std::to_string(kImageVersion); }

  void keyword(std::string_view word) { out_ << '\n' << word; }
  void next_line() { out_ << '\n'; }
  void text(const std::string& value) { out_ << ' ' << std::quoted(value); }
  void number(std::int64_t value, std::int64_t /*least*/, std::int64_t /*most*/, int base = 10) {
    out_ << (base == 16 ? fmt::format(" {:x}", value) : fmt::format(" {}", value));
  }
  void choice(auto value, std::span<const std::string_view> words) {
    out_ << ' ' << words[static_cast<int>(value)];
  }
  void format(const std::optional<int>& bits) { out_ << (bits ? fmt::format(" {}", *bits) : " -"); }
  void list(const auto& items, std::int64_t most, auto visit) {
    number(std::ssize(items), 0, most);
    for (const auto& item : items) visit(item);
  }
  std::string result() const { return out_.str() + '\n'; }

 private:
  std::ostringstream out_;
};

class ImageReader {
 public:
  ImageReader(const std::string& text, const std::string& source) : in_(text), source_(source) {}

  void keyword(std::string_view word) {
    if (next_word() != word) refuse(fmt::format("expected '{}'", word));
  }
  void next_line() {}
  void text(std::string& value) {
    if (!(in_ >> std::quoted(value))) refuse_truncated();
  }
  template <typename Integer>
  void number(Integer& value, std::int64_t least, std::int64_t most, int base = 10) {
    value = static_cast<Integer>(parse(next_word(), least, most, base));
  }
  template <typename Enumeration>
  void choice(Enumeration& value, std::span<const std::string_view> words) {
    const std::string word = next_word();
    const auto found = std::ranges::find(words, word);
    if (found == words.end()) refuse(fmt::format("unexpected '{:.20}'", word));
    value = Enumeration(found - words.begin());
  }
  void format(std::optional<int>& bits) {
    const std::string word = next_word();
    if (word != "-") {
      bits = parse(word, -assembly::kMaxFractionBits, assembly::kMaxFractionBits, 10);
    }
  }
  void list(auto& items, std::int64_t most, auto visit) {
    for (std::int64_t left = parse(next_word(), 0, most, 10); left > 0; --left) {
      visit(items.emplace_back());
    }
  }

  void check_version() {
    keyword(kImageMagic);
    const std::int64_t version = parse(next_word(), 0, kLargestInt, 10);
    if (version == kImageVersion) return;
    throw InputError({source_, 1}, fmt::format("this image has format {}, and this earsim reads "
                                               "format {}; assemble the source again",
                                               version, kImageVersion));
  }
  void check_ended() {
    if (std::string word; in_ >> word) refuse("there is text after 'end'");
  }

 private:
  std::string next_word() {
    std::string word;
    if (!(in_ >> word)) refuse_truncated();
    return word;
  }

  std::int64_t parse(const std::string& word, std::int64_t least, std::int64_t most, int base) {
    std::int64_t value = 0;
    const char* const end = word.data() + word.size();
    const auto read = std::from_chars(word.data(), end, value, base);
    if (read.ec != std::errc() || read.ptr != end || value < least || value > most) {
      refuse(fmt::format("expected a number from {} to {}, not '{:.20}'", least, most, word));
    }
    return value;
  }

  [[noreturn]] void refuse(const std::string& cause) {
    in_.clear();
    const std::string_view read = in_.view().substr(0, in_.tellg());
    throw InputError({source_, 1 + static_cast<int>(std::ranges::count(read, '\n'))},
                     "the image is damaged: " + cause);
  }
  [[noreturn]] void refuse_truncated() { refuse("it ends early"); }

  std::istringstream in_;
  const std::string& source_;
};

void refuse_overlaps(const Image& image, const std::string& source) {
  std::vector<bool> loaded(kSpaceWords.size() * kAddressLimit);
  for (const Segment& segment : image.segments) {
    const std::size_t first = static_cast<int>(segment.space) * kAddressLimit + segment.address;
    for (std::size_t i = first; i < first + segment.words.size(); ++i) {
      if (loaded[i]) throw InputError({source}, "the image is damaged: two segments overlap");
      loaded[i] = true;
    }
  }
}

}  // namespace

std::string write_image(const Image& image) {
  ImageWriter writer;
  visit_image(writer, image);
  return writer.result();
}

bool is_image(std::string_view text) { return text.starts_with(kImageMagic); }

Image read_image(const std::string& text, const std::string& source) {
  if (!is_image(text)) throw InputError({source}, "this is no image; make one with 'earsim asm'");
  ImageReader reader(text, source);
  reader.check_version();
  Image image;
  visit_image(reader, image);
  reader.check_ended();
  refuse_overlaps(image, source);
  return image;
}

}  // namespace earsim
