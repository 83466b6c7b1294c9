#include "firmware/host/htk/config.hpp"
#include "support/catch.hpp"

namespace earsim::host {
namespace {

FrontEnd front_end_with(const std::string& lines) {
  return read_htk_config({"c.cfg", "TARGETKIND = MFCC_D\nTARGETRATE = 100000.0\n" + lines});
}

TEST_CASE("what an HTK configuration leaves out has HTK's default, not ours", "[htk]") {
  const FrontEnd expected{
      .mfcc = 12, .mel_channels = 20, .preemphasis = 0.97, .frame = 409, .hop = 160};
  CHECK(front_end_with("").parameters() == expected.parameters());
}

TEST_CASE("an HTK configuration sets every part of the front end", "[htk]") {
  const FrontEnd found = front_end_with(
      "# telephone band\r\nHPARM: NUMCEPS\t= 7 # seven\r\nNUMCEPS = 9\nHREC: NUMCHANS = 5\n"
      "numchans=24\nLOFREQ = 300\nHIFREQ = 3400\nPREEMCOEF = .9\nUSEHAMMING = F\nUSEPOWER = TRUE\n"
      "CEPLIFTER = 0\nDELTAWINDOW = 3\nWINDOWSIZE = 250000\nTARGETKIND = \"MFCC_0_D_K\"\n"
      "SOURCERATE = 625\nENORMALISE = F\nSAVEWITHCRC = T");
  const FrontEnd expected{7, 24, 300, 3400, 0.9, false, true, 0, 3, 400, 160, true};
  CHECK(found.parameters() == expected.parameters());
  CHECK(front_end_with("TARGETKIND = MFCC").features() == 12);
}

TEST_CASE("a front end that we do not compute is refused by name", "[htk]") {
  const auto [line, message] = GENERATE(table<std::string, std::string>({
      {"TARGETKIND = PLP_D", "c.cfg:3: error: PLP features are not supported"},
      {"TARGETKIND = MFCC_0_D_A", "_A (acceleration)"},
      {"TARGETKIND = MFCC_E_D", "_E (log energy)"},
      {"TARGETKIND = MFCC_D_Z", "_Z (cepstral mean removal)"},
      {"ZMEANSOURCE = T", "ZMEANSOURCE"},
      {"SOURCERATE = 1250", "a sample rate other than 16 kHz"},
      {"WARPFREQ = 1.1", "frequency warping"},
      {"SOURCEKIND = MFCC", "the configuration that HCopy used"},
      {"NUMCEPS = four", "NUMCEPS = FOUR: expected a number"},
      {"USEPOWER = 1", "expected T or F"},
      {"PREEMCOEF\u00A0= 0", "is no name of a setting"},
      {"NUMCEPS 4", "c.cfg:3: error: expected an HTK setting"},
      {"NUMCHANS = 12", "12 cepstra need more than 12 mel channels"},
      {"WINDOWSIZE = 50000", "the hop is 160 samples"},
      {"HIFREQ = 1e300", "'high_frequency' is 1e+300; it must be from 0 to 8000"},
      {"NUMCEPS = 0", "'mfcc' is 0"},
      {std::string(1 << 20, '#'), "at most 1 MiB"},
      {"LOFREQ = 5000\nHIFREQ = 4000", "no FFT bin lies between"},
  }));
  CHECK_THROWS_WITH(front_end_with(line), ContainsText(message));
  CHECK_THROWS_WITH(read_htk_config({"c.cfg", ""}), ContainsText("TARGETKIND is not set"));
}

}  // namespace
}  // namespace earsim::host
