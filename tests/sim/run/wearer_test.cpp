// --feedback and --events.
#include "sim/audio/source.hpp"
#include "sim/run/control_file.hpp"
#include "sim/run/feedback.hpp"
#include "support/firmware_run.hpp"
#include "support/signals.hpp"

namespace earsim::test {
namespace {

/// A mono file that is silent but for one sample.
std::string write_impulse(const TemporaryFolder& folder, const std::string& name, int samples,
                          int at, double height, int rate = 16000) {
  const Signal impulse = [=](double time) { return std::lround(time * rate) == at ? height : 0; };
  return write_signal(folder, name, static_cast<double>(samples) / rate, impulse, rate);
}

}  // namespace

TEST_CASE("Feedback echoes round the loop, exact to the sample", "[wearer]") {
  constexpr int kAidDelay = 157;
  const int tap = GENERATE(0, 5, 100);
  const TemporaryFolder folder;
  earsim_json({"run", "hearing_aid", "--set", "firmware.flat=true", "--audio",
               write_impulse(folder, "in.wav", 1600, 10, 0.5), "--feedback",
               write_impulse(folder, "path.wav", tap + 1, tap, -0.5), "--audio-out",
               folder.path("out.wav")});
  const std::vector<Word24> output = read_recording(folder.path("out.wav"), {}).words;
  REQUIRE(output.size() == 1600);
  std::vector<double> expected(output.size());
  double height = 0.5;
  for (std::size_t at = 10 + kAidDelay; at < expected.size(); at += kAidDelay + tap) {
    expected[at] = std::exchange(height, height * -0.5);
  }
  double worst = 0;
  for (std::size_t i = 0; i < output.size(); ++i)
    worst = std::max(worst, std::abs(to_real(output[i]) - expected[i]));
  CHECK(worst < 1e-5);
}

TEST_CASE("Each channel of a response leads to its own input, in sound pressure", "[wearer]") {
  const TemporaryFolder folder;
  AudioWriter writer(folder.path("path.wav"), 16000, 2);
  writer.write(std::vector<Word24>{quantise(0.5), 0, 0, quantise(0.25)});
  writer.commit();
  FeedbackPath path(folder.path("path.wav"),
                    resolve(request_for("hearing_aid", {"output.full_scale=130"})));
  std::vector<Word24> input = {1, 1, kWordMax, 1};
  path.play(std::vector<Word24>{100, 200});
  path.add_to(input);
  CHECK(input == std::vector<Word24>{501, 1, kWordMax, 251});
  input = {0, 0};
  path.play(std::vector<Word24>{0});
  path.add_to(input);
  CHECK(input == std::vector<Word24>{0, 500});
}

TEST_CASE("A response at another rate, or too long, is refused", "[wearer]") {
  const TemporaryFolder folder;
  check_refused(
      {"run", "hearing_aid", "--feedback", write_impulse(folder, "a.wav", 99, 0, 0.1, 48000)},
      "must be at the firmware's 16000 Hz");
  check_refused({"run", "hearing_aid", "--feedback", write_impulse(folder, "b.wav", 16385, 0, 0.1)},
                "at most 16384 samples");
}

TEST_CASE("An events file is read as people type it, and put in order", "[wearer]") {
  const TemporaryFolder folder;
  const auto events = read_control_file(
      folder.write("e.txt",
                   "\xEF\xBB\xBF# a walk\r\n2\tVolume  +3 dB # louder\r\n\r\n250 ms button"),
      16000);
  REQUIRE(events.size() == 2);
  CHECK((events[0].sample == 4000 && events[0].kind == ControlEvent::Kind::kButton));
  CHECK((events[1].sample == 32000 && events[1].kind == ControlEvent::Kind::kVolume));
  CHECK(events[1].volume_db == 3);
  for (const std::string line :
       {"1 buton", "button", "1 button 2", "1 volume", "1,5 button", "-1 button", "1 volume 2.5"}) {
    check_refused({"run", "hearing_aid", "--events", folder.write("bad.txt", "0 button\n" + line)},
                  "bad.txt:2: error");
  }
}

TEST_CASE("Events reach the firmware", "[wearer]") {
  const TemporaryFolder folder;
  const std::string audio = write_signal(folder, "in.wav", 0.5, tone_signal(1000, 0.1));
  earsim_json({"run", "hearing_aid", "--audio", audio, "--events",
               folder.write("e.txt", "0.2 button\n0.2 button\n"), "--probe",
               "program=" + folder.path("program.csv")});
  // Frame 66 is the first to be done after 0.2 s. Two presses lead from automatic to music.
  CHECK_THAT(read_file(folder.path("program.csv")), ContainsText("\n65,1\n66,2\n"));
}

}  // namespace earsim::test
