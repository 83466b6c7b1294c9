// Writes probes as CSV while the firmware runs: a header, then a row for each sample.
#pragma once

#include <cstdint>
#include <list>
#include <span>
#include <string>
#include <vector>

#include "isa/assembler/image.hpp"
#include "sim/host/output_file.hpp"
#include "sim/run/design.hpp"

namespace earsim {

/// The first mark of that probe. Throws InputError, at `place`, if the firmware has none.
const Mark& find_probe(const Image& image, const std::string& name, const Place& place);

class ProbeFiles {
 public:
  ProbeFiles(const Design& design, const Image& image) : design_(design), image_(image) {}

  /// Opens the file of a NAME=FILE.
  void add(const Assignment& probe);
  /// Passes over probes that were not asked for.
  void record(const Mark& mark, std::span<const Word24> words);
  void commit();

 private:
  struct File {
    File(std::string name, const std::string& path) : probe(std::move(name)), output(path) {}
    std::string probe;
    OutputFile output;
    std::uint64_t rows = 0;
    /// The last row. Formatting is dear, and a probe often holds its values for many frames.
    std::vector<Word24> words;
    int fraction_bits = 0;
    std::string cells;
  };

  const Design& design_;
  const Image& image_;
  std::list<File> files_;
};

}  // namespace earsim
