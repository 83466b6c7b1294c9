#include "sim/host/terminal.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "isa/text/text_file.hpp"

namespace earsim {
namespace {

constexpr std::chrono::milliseconds kDelayBeforeBar{300};
constexpr std::chrono::milliseconds kTimeBetweenDraws{100};
constexpr std::uint64_t kBarCells = 30;

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool takes_escapes(std::FILE* stream) {
  return ::isatty(::fileno(stream)) != 0 && environment("TERM") != "dumb";
}

bool takes_colour(std::FILE* stream) {
  return takes_escapes(stream) && environment("NO_COLOR").empty();
}

}  // namespace

std::string emphasised(std::string_view text, Emphasis emphasis, std::FILE* stream) {
  constexpr std::array kCodes{"1", "1;31", "1;33"};
  if (text.empty() || !takes_colour(stream)) return std::string(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", kCodes.at(static_cast<std::size_t>(emphasis)), text);
}

std::string highlighted(const std::string& report) {
  if (!takes_colour(stdout)) return report;
  std::string text;
  for (const std::string_view line : split_lines(report)) {
    if (line.contains("MISSED") || line.contains("FAILED")) {
      text += emphasised(line, Emphasis::kRed, stdout);
    } else {
      text += line.starts_with(' ') ? std::string(line) : emphasised(line, Emphasis::kBold, stdout);
    }
    text += '\n';
  }
  return text;
}

ProgressBar::ProgressBar(std::string label)
    : label_(std::move(label)),
      enabled_(takes_escapes(stderr)),
      next_draw_(std::chrono::steady_clock::now() + kDelayBeforeBar) {}

void ProgressBar::update(std::uint64_t done, std::uint64_t total) {
  if (!enabled_ || total == 0 || std::chrono::steady_clock::now() < next_draw_) return;
  next_draw_ = std::chrono::steady_clock::now() + kTimeBetweenDraws;
  done = std::min(done, total);
  drawn_ = true;
  fmt::print(stderr, "\r{} [{:.<{}}] {:3}%", label_, std::string(kBarCells * done / total, '#'),
             kBarCells, 100 * done / total);
}

ProgressBar::~ProgressBar() {
  if (drawn_) std::fputs("\r\x1b[K", stderr);
}

}  // namespace earsim
