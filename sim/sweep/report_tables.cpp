// The parts of SweepReport that are tables: for the terminal, and as CSV.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "sim/host/csv.hpp"
#include "sim/report/text_table.hpp"
#include "sim/sweep/report.hpp"

namespace earsim {
namespace {

constexpr std::size_t kMostTableRows = 40;
constexpr std::size_t kMostReasons = 8;

}  // namespace

std::string SweepReport::table(const std::vector<std::size_t>& points) const {
  std::vector<std::string> header = choice_names();
  header.insert(header.begin(), "point");
  const std::string alignment =
      'r' + std::string(header.size() - 1, 'l') + std::string(figures_.size(), 'r') + 'l';
  for (const std::size_t figure : figures_) header.push_back(figures()[figure].heading());
  header.emplace_back("status");

  TextTable table(alignment, header);
  for (const std::size_t point : points) {
    const Row& row = findings_.rows()[point];
    std::vector<std::string> cells = choices(point);
    cells.insert(cells.begin(), std::to_string(point + 1));
    for (const std::size_t figure : figures_) {
      cells.push_back(figures()[figure].cell(row.values[figure]));
    }
    cells.emplace_back(findings_.on_front(point) ? "ok, front" : status_name(row.status));
    table.add(std::move(cells));
  }
  return table.text();
}

std::string SweepReport::reasons() const {
  std::map<std::string_view, std::size_t> counts;
  std::vector<std::size_t> firsts;
  for (std::size_t point = 0; point < findings_.rows().size(); ++point) {
    const std::string& reason = findings_.rows()[point].reason;
    if (!reason.empty() && counts[reason]++ == 0) firsts.push_back(point);
  }
  std::string text;
  for (const std::size_t point : std::span(firsts).first(std::min(firsts.size(), kMostReasons))) {
    const std::string& reason = findings_.rows()[point].reason;
    const std::size_t others = counts[reason] - 1;
    text += fmt::format("  point {}{}: {}\n", point + 1,
                        others == 0 ? "" : " and " + grouped(others) + " more", reason);
  }
  if (firsts.size() > kMostReasons) text += "  The files give the other points' reasons.\n";
  return text.empty() ? text : text + '\n';
}

std::string SweepReport::text() const {
  std::vector<std::size_t> shown(findings_.rows().size());
  std::ranges::iota(shown, 0);
  std::string omission;
  if (shown.size() > kMostTableRows) {
    const auto rest = std::stable_partition(shown.begin(), shown.end(),
                                            [&](std::size_t i) { return findings_.on_front(i); });
    const std::size_t front = rest - shown.begin();
    shown.resize(front == 0 ? kMostTableRows : std::min(front, kMostTableRows));
    const char* part = front > kMostTableRows ? "part of the front" : "the front";
    omission =
        fmt::format("  This is {}; the files have every point.\n", front == 0 ? "the start" : part);
  }
  return fmt::format("{}\n\n{}{}\n{}{}\n", title(), table(shown), omission, reasons(),
                     fmt::join(summary(), "\n"));
}

void SweepReport::write_csv(OutputFile& file) const {
  std::vector<std::string> header = choice_names();
  header.insert(header.begin(), "point");
  for (const std::size_t figure : figures_) header.push_back(figures()[figure].key());
  header.insert(header.end(), {"status", "pareto", "reason", "command"});
  file.write(csv_row(header));
  for (std::size_t point = 0; point < findings_.rows().size(); ++point) {
    const Row& row = findings_.rows()[point];
    std::vector<std::string> cells = choices(point);
    cells.insert(cells.begin(), std::to_string(point + 1));
    for (const std::size_t figure : figures_) {
      const std::optional<double> value = figures()[figure].shown(row.values[figure]);
      cells.push_back(value ? fmt::format("{:.9g}", *value) : "");
    }
    cells.insert(cells.end(),
                 {std::string(status_name(row.status)),
                  findings_.on_front(point) ? "true" : "false", row.reason, command(point)});
    file.write(csv_row(cells));
  }
}

}  // namespace earsim
