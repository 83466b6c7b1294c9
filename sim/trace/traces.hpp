// Observers that write a run to a file as it goes. docs/reports.md describes the three formats.
#pragma once

#include <exception>
#include <memory>

#include "sim/host/output_file.hpp"
#include "sim/trace/frame_window.hpp"

namespace earsim {

/// Keeps a failure to write until commit(), since an observer must not throw.
class TraceFile {
 public:
  explicit TraceFile(const std::string& path) : file_(path) {}

  void write(std::string_view text) {
    try {
      if (!failure_) file_.write(text);
    } catch (const InputError&) {
      failure_ = std::current_exception();
    }
  }
  void commit() {
    if (failure_) std::rethrow_exception(failure_);
    file_.commit();
  }

 private:
  OutputFile file_;
  std::exception_ptr failure_;
};

/// What it refers to must outlive the observer.
struct TraceSetup {
  const Design& design;
  const Image& image;
  FrameWindow window;
  TraceFile& file;
};

std::unique_ptr<Observer> make_chrome_trace(const TraceSetup& setup);
std::unique_ptr<Observer> make_vcd_trace(const TraceSetup& setup);
std::unique_ptr<Observer> make_instruction_trace(const TraceSetup& setup);

}  // namespace earsim
