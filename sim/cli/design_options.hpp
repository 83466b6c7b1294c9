// The options that choose what is simulated, shared by every command that takes a firmware.
#pragma once

#include <string>
#include <vector>

#include "sim/cli/command.hpp"
#include "sim/run/design.hpp"

namespace earsim {

class DesignOptions {
 public:
  /// FIRMWARE, --platform, --model, --htk-config and --set.
  Options options();
  /// The same without --model, and with FIRMWARE required.
  Options training_options();

  /// Leaves the firmware and the platform of request() empty unless they are given.
  void drop_defaults() { request_.firmware = request_.platform = ""; }
  DesignRequest request() const;
  /// resolve(), for a command that trains nothing: a setting that only a trainer reads is refused.
  Design resolve_to_run() const;

 private:
  DesignRequest request_;
  std::string firmware_;  ///< as typed, if it was
  std::vector<std::string> assignments_;
};

/// The items of an option that may be repeated, or take a list such as "a,b".
std::vector<std::string> split_at_commas(const std::vector<std::string>& values);

/// --jobs. It sets `jobs` to its default, the number of processors.
Option jobs_option(int& jobs);
/// --engine, for parse_engine().
Option engine_option(std::string& name);
/// --json.
Option json_option(std::string& path);

}  // namespace earsim
