#include "sim/run/probe_files.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>

#include "sim/host/csv.hpp"

namespace earsim {
namespace {

/// The rest of a row: each value after a comma, in the fewest digits that give it exactly.
void format_cells(std::span<const Word24> words, int fraction_bits, std::string& cells) {
  constexpr std::size_t kLongestCell = sizeof ",-1.2345678901234567e-308";
  const double step = to_real(1, fraction_bits);
  cells.resize(words.size() * kLongestCell);
  char* end = cells.data();
  for (const Word24 word : words) end = fmt::format_to(end, FMT_COMPILE(",{}"), word * step);
  cells.resize(end - cells.data());
}

}  // namespace

const Mark& find_probe(const Image& image, const std::string& name, const Place& place) {
  std::vector<std::string> names;
  for (const Mark& mark : image.marks) {
    if (mark.kind != Mark::Kind::kProbe) continue;
    if (mark.name == name) return mark;
    if (!std::ranges::contains(names, mark.name)) names.push_back(mark.name);
  }
  throw InputError(place, names.empty() ? "this firmware has no probes"
                                        : fmt::format("there is no probe '{}'; the firmware has {}",
                                                      name, fmt::join(names, ", ")));
}

void ProbeFiles::add(const Assignment& probe) {
  const Mark& mark = find_probe(image_, probe.key, probe.place);
  if (probe.value.empty()) throw InputError(probe.place, "give a file after the '='");
  auto header = design_.firmware.probe_columns(mark.name, mark.words, design_.settings);
  header.insert(header.begin(), "frame");
  files_.emplace_back(probe.key, probe.value).output.write(csv_row(header));
}

void ProbeFiles::record(const Mark& mark, std::span<const Word24> words) {
  for (File& file : files_) {
    if (file.probe != mark.name) continue;
    if (file.fraction_bits != mark.fraction_bits || !std::ranges::equal(file.words, words)) {
      file.words.assign(words.begin(), words.end());
      file.fraction_bits = mark.fraction_bits;
      format_cells(words, mark.fraction_bits, file.cells);
    }
    const fmt::format_int row(file.rows++);
    file.output.write({row.data(), row.size()});
    file.output.write(file.cells);
    file.output.write("\n");
  }
}

void ProbeFiles::commit() {
  for (File& file : files_) file.output.commit();
}

}  // namespace earsim
