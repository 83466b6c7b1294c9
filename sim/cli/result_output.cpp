#include "sim/cli/result_output.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <nlohmann/json.hpp>

#include "sim/host/terminal.hpp"

namespace earsim {

ResultOutput::ResultOutput(const std::string& json_path, Engine engine)
    : engine_(engine), json_file_(open(json_path)) {}

std::unique_ptr<OutputFile> ResultOutput::open(const std::string& path) {
  if (path.empty()) return nullptr;
  share_with(path);
  return std::make_unique<OutputFile>(path);
}

void ResultOutput::share_with(const std::string& path) {
  if (!is_standard_output(path)) return;
  if (standard_output_taken_) throw InputError({path}, "only one output can be standard output");
  standard_output_taken_ = true;
}

void ResultOutput::write(Json json, const std::string& text) {
  if (json_file_) {
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
    json["host"] = {{"engine", engine_name(engine_)}, {"seconds", elapsed.count()}};
    json_file_->commit(json_text(json));
  }
  print(text);
}

void ResultOutput::print(const std::string& text) const {
  if (!standard_output_taken_) fmt::print("{}", highlighted(text));
}

void print_remark(std::string_view kind, const std::string& text) {
  std::fflush(stdout);
  const Emphasis emphasis = kind == "failed"    ? Emphasis::kRed
                            : kind == "warning" ? Emphasis::kYellow
                                                : Emphasis::kBold;
  fmt::print(stderr, "{}: {}\n", emphasised(kind, emphasis, stderr), text);
}

}  // namespace earsim
