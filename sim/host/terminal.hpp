// Colour and progress, which only a terminal gets.
#pragma once

#include <chrono>
#include <cstdint>
#include <cstdio>
#include <string>
#include <string_view>

namespace earsim {

enum class Emphasis : std::uint8_t { kBold, kRed, kYellow };

/// `text` as it is, unless `stream` is a terminal and NO_COLOR is unset or empty.
std::string emphasised(std::string_view text, Emphasis emphasis, std::FILE* stream);

/// A report for standard output: its headings, which are not indented, in bold, and its lines
/// with MISSED or FAILED in red.
std::string highlighted(const std::string& report);

/// Drawn on standard error, if that is a terminal and the work takes long. It erases itself.
class ProgressBar {
 public:
  explicit ProgressBar(std::string label);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void update(std::uint64_t done, std::uint64_t total);

 private:
  std::string label_;
  bool enabled_;
  bool drawn_ = false;
  std::chrono::steady_clock::time_point next_draw_;
};

}  // namespace earsim
