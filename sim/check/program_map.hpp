// An image by address: which buffer owns a word, and which line and function an instruction is in.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "isa/assembler/image.hpp"

namespace earsim::check {

/// All data RAM as one array: X and the shared RAM at their addresses, then Y.
using WordIndex = std::uint32_t;
inline constexpr WordIndex kFirstYWord = kDeviceBase;
inline constexpr WordIndex kDataWords = kFirstYWord + kMaxPrivateWords;

constexpr WordIndex word_index(Space space, Address address) {
  return space == Space::kY ? kFirstYWord + address : address;
}

/// An instruction, or with Space::kX a step of a chain.
struct Code {
  Space space = Space::kP;
  Address address = 0;

  bool operator==(const Code&) const = default;
  bool operator<(const Code& other) const {
    return space != other.space ? space < other.space : address < other.address;
  }
};

/// The words that a data label owns.
struct Buffer {
  const Symbol* symbol = nullptr;
  WordIndex first = 0;
  Address words = kDataWords;

  bool holds(WordIndex word) const { return word - first < words; }
};

using BufferId = std::uint16_t;
/// Of a plain number, and of a word that no label owns. Its Buffer is all of RAM, as is the next.
inline constexpr BufferId kNoBuffer = 0;
/// Of a number made from several labels: a pointer that it is added to may mean any of them.
inline constexpr BufferId kAnyBuffer = 1;

class ProgramMap {
 public:
  explicit ProgramMap(const Image& image);

  const Image& image() const { return image_; }
  const std::vector<Buffer>& buffers() const { return buffers_; }
  BufferId owner(WordIndex word) const { return owners_[word]; }
  /// The buffer that a pointer with this origin may touch.
  BufferId target(const LabelUse& use) const;
  /// Whether a label with no words of its own stands at this address of X.
  bool starts_group(Address address) const;
  const LabelUse* label_use(Address instruction) const;

  /// Null for code that the source does not have.
  const SourceLine* line(Code code) const;
  /// The line, or failing that the address.
  Place place(Code code) const;
  /// The function or chain, or else the last global label before it.
  std::string routine(Code code) const;
  bool may_saturate(Code code) const;

  /// The label's name; for kNoBuffer, the address of `word`.
  std::string name(BufferId buffer, WordIndex word) const;
  /// Such as "delay[16]", counted from the start of `buffer`.
  std::string element(BufferId buffer, WordIndex word) const;

 private:
  void add_routines();

  const Image& image_;
  std::vector<Buffer> buffers_{2};
  std::vector<BufferId> owners_;
  std::map<Address, const LabelUse*> label_uses_;
  std::map<Code, const SourceLine*> lines_;
  std::map<Code, const std::string*> routines_;  ///< by where they start
  std::vector<Code> saturating_;                 ///< sorted
};

}  // namespace earsim::check
