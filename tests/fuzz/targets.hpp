// What is fuzzed. A target may throw InputError; any other exception, or a sanitizer's report, is a
// finding.
#pragma once

#include <stdexcept>
#include <string>

#include "isa/text/input_error.hpp"

namespace earsim::fuzz {

void assembler(const std::string& bytes);
void image(const std::string& bytes);
void mmf(const std::string& bytes);
void htk_config(const std::string& bytes);
void model(const std::string& bytes);
void tables(const std::string& bytes);
void labels(const std::string& bytes);
void events(const std::string& bytes);
void dap(const std::string& bytes);
void engines(const std::string& bytes);
void hear_step(const std::string& bytes);
void chip(const std::string& bytes);

inline void require(bool holds, const char* property) {
  if (!holds) throw std::logic_error(std::string("it is not true that ") + property);
}

/// For work on what earsim has itself written, where a refusal is a finding too.
auto without_refusal(auto work) try { return work(); } catch (const InputError& error) {
  throw std::logic_error(error.what());
}

}  // namespace earsim::fuzz
