// From source lines and names to addresses, and back.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "isa/assembler/image.hpp"

namespace earsim::debug {

struct SourceFile {
  std::string name;  ///< as in a Place
  std::string path;  ///< absolute, or built in
  std::string text;
};

/// The code of one line. A line in a macro or a `.repeat` has several starts.
struct LineCode {
  Place place;
  std::vector<const SourceLine*> starts;
};

class SourceMap {
 public:
  /// Reads the sources. The image must outlive this.
  explicit SourceMap(const Image& image);

  const std::vector<SourceFile>& files() const { return files_; }
  /// By its path, or by an end of it that only one file has. Throws InputError.
  const SourceFile& file(const std::string& name) const;
  std::string_view line_text(const Place& place) const;

  /// The first line at or after `line` that has code. Throws InputError if none has.
  LineCode code_at(const SourceFile& file, int line) const;
  /// The outermost macro call first, and the instruction or step last. Empty if it has no source.
  std::vector<Place> places(Space space, Address address) const;
  /// The same, down to the outermost macro call that begins at this instruction: that call is the
  /// statement that is about to be executed.
  std::vector<Place> statement(Address address) const;
  /// The first instruction from `address` on that is not part of the statement.
  Address statement_end(Address address, const std::vector<Place>& statement) const;

  /// "filter+3", or "x:0x0012" where no label owns the word.
  std::string address_name(Space space, Address address) const;
  /// The label that owns the word, if one does; never a local label of the program.
  const Symbol* owner(Space space, Address address) const;

 private:
  const Image& image_;
  std::vector<SourceFile> files_;
  std::map<std::pair<Space, Address>, const SourceLine*> lines_;
};

/// Throws the InputError of a request that the debugger cannot follow. Front ends add the place.
[[noreturn]] void refuse(const std::string& cause);

}  // namespace earsim::debug
