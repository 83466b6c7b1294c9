#include "sim/run/probe_files.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sim/host/csv.hpp"

namespace earsim {

const Mark& find_probe(const Image& image, const std::string& name, const Place& place) {
  std::vector<std::string> names;
  for (const Mark& mark : image.marks) {
    if (mark.kind != Mark::Kind::kProbe) continue;
    if (mark.name == name) return mark;
    if (std::ranges::count(names, mark.name) == 0) names.push_back(mark.name);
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
    fmt::memory_buffer row;
    fmt::format_to(fmt::appender(row), "{}", file.rows++);
    for (const Word24 word : words) {
      fmt::format_to(fmt::appender(row), ",{}", to_real(word, mark.fraction_bits));
    }
    row.push_back('\n');
    file.output.write({row.data(), row.size()});
  }
}

void ProbeFiles::commit() {
  for (File& file : files_) file.output.commit();
}

}  // namespace earsim
