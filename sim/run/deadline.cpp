#include "sim/run/deadline.hpp"

#include <fmt/format.h>

#include <vector>

#include "sim/report/text_table.hpp"

namespace earsim {

Place source_place(const Image& image, Space space, Address address) {
  for (const SourceLine& line : image.lines) {
    if (line.space == space && line.address == address) return line.place;
  }
  return {fmt::format("{}:0x{:04X}", space == Space::kP ? "p" : "x", address)};
}

std::string late_frame_text(std::uint64_t frame, Cycles lateness) {
  return fmt::format("frame {} was the first to miss its deadline, by {}", frame,
                     counted(lateness, "cycle"));
}

std::string early_frame_text(std::uint64_t frame) {
  return fmt::format(
      "frame {} was marked done before its last sample arrived, so its deadline means nothing; "
      "check 'frame' and 'hop' in firmware.yaml",
      frame);
}

std::string never_done_text(std::uint64_t frames_done, std::uint64_t frames) {
  return fmt::format("{} of {} reached no .frame_done",
                     grouped(static_cast<double>(frames - frames_done)), counted(frames, "frame"));
}

std::string DeadlineJudge::time_of(Cycles cycle) const {
  const Cycles start = chip_.audio_start().value_or(cycle);
  if (cycle <= start) return fmt::format("in cycle {}, before the audio began", cycle);
  return fmt::format("{:.4f} s into the audio", clock_.seconds(cycle - start));
}

void DeadlineJudge::frame_done(std::uint64_t frame, const Mark& mark, Cycles cycle) {
  const Cycles start = chip_.audio_start().value_or(cycle);
  const auto slack = static_cast<std::int64_t>(start + clock_.deadline(frame) - cycle);
  if (!deadlines_.has_slack || slack < deadlines_.worst_slack) {
    deadlines_.has_slack = true;
    deadlines_.worst_slack = slack;
    deadlines_.worst_frame = frame;
  }
  if (slack < 0 && deadlines_.late_frames++ == 0) {
    first_late_ = fmt::format("{}: {}, {}", mark.place.text(), late_frame_text(frame, -slack),
                              time_of(cycle));
  }
  if (cycle < start + clock_.arrival(frame) && first_early_.empty()) {
    first_early_ = fmt::format("{}: {}", mark.place.text(), early_frame_text(frame));
  }
}

void DeadlineJudge::fifo_missed(const FifoEvent& event, Cycles cycle) {
  const bool overran = event.kind == FifoEvent::Kind::kOverrun;
  ++(overran ? deadlines_.overruns : deadlines_.underruns);
  if (!first_fifo_miss_.empty()) return;
  first_fifo_miss_ = fmt::format("FIFO {} first {} {}", event.fifo,
                                 overran ? "overran" : "ran empty", time_of(cycle));
}

void DeadlineJudge::finish(std::uint64_t frames_done, const std::optional<Fault>& fault,
                           Outcome& outcome) {
  outcome.deadlines = deadlines_;
  std::vector<std::string> failures{first_late_, first_fifo_miss_, first_early_};
  if (fault) {
    outcome.faulted = true;
    failures = {fmt::format("{}: {}, {}", source_place(image_, fault->space, fault->address).text(),
                            fault->cause, time_of(fault->cycle))};
  } else if (frames_done < outcome.frames) {
    outcome.deadlines.late_frames += outcome.frames - frames_done;
    if (first_late_.empty()) {
      failures.front() = never_done_text(frames_done, outcome.frames) +
                         (chip_.halted() ? ", as the firmware halted" : "");
    }
  }
  std::erase(failures, "");
  outcome.failure = fmt::format("{}", fmt::join(failures, "; "));
}

}  // namespace earsim
