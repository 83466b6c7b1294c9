#include <fmt/core.h>

#include "firmware/host/hmm/model_file.hpp"
#include "firmware/host/hmm/tables.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/htk.hpp"

namespace earsim::host {
namespace {

const std::string kSmallMmf = R"(~o <STREAMINFO> 1 2 <VecSize> 2<NULLD><MFCC_D><DIAGC>
~v "wide" <VARIANCE> 2 4 9
~u 'middle' <MEAN> 2 +1.5 -2e0
~m "shared" ~u "middle" ~v "wide" <GCONST> 7.26
~t "stay" <TRANSP> 3 0 1 0 0 0.75 0.25 0 0 0
~h "caf\303\251 \"bar\""
<BEGINHMM> <NUMSTATES> 3 <STATE> 2 <NUMMIXES> 3
<MIXTURE> 1 0.25 ~m "shared"
<MIXTURE> 3 0.75 <MEAN> 2 3 4 <VARIANCE> 2 5 6
~t "stay" <ENDHMM>
)";

HmmSet read_edited_mmf(const std::string& from, const std::string& to) {
  std::string text = kSmallMmf;
  return read_mmf({"m.mmf", text.replace(text.find(from), from.size(), to)});
}

const File kOneCepstrumConfig{"c.cfg", "TARGETKIND=MFCC_D\nNUMCEPS=1\nTARGETRATE=1e5"};

TEST_CASE("an MMF's macros, mixtures and escapes are read, and survive writing", "[htk]") {
  const HmmSet read = read_mmf({"m.mmf", kSmallMmf});
  for (const HmmSet& set : {read, read_mmf({"again", write_mmf(read)})}) {
    const Hmm& model = set.models.at(0);
    CHECK(set.parameter_kind == "MFCC_D");
    CHECK(model.name == "café \"bar\"");
    REQUIRE(model.states.at(0).size() == 2);
    CHECK(model.states[0][0].mean == std::vector{1.5, -2.0});
    CHECK(model.states[0][0].variance == std::vector{4.0, 9.0});
    CHECK(model.states[0][0].log_normaliser() == Approx(7.2593).epsilon(1e-4));
    CHECK(model.states[0][1].weight == 0.75);
    CHECK(model.exit(0) == 0.25);
  }
  const std::string windows = "\xEF\xBB\xBF~o\r\n\t";
  CHECK(write_mmf(read_edited_mmf("~o", windows)) == write_mmf(read));
}

TEST_CASE("an MMF that we cannot run, or that is damaged, is refused with its place", "[htk]") {
  const auto [from, to, message] = GENERATE(table<std::string, std::string, std::string>({
      {"<DIAGC>", "<FULLC>", "m.mmf:1:47: error: full covariance (<FULLC>) is not supported"},
      {"<VARIANCE> 2 5", "<INVCOVAR> 2 5", "full covariance"},
      {"<NULLD>", "<GAMMAD>", "a duration model"},
      {"<STREAMINFO> 1", "<STREAMINFO> 2", "the number of streams is 2"},
      {"2 4 9", "2 4 0", "m.mmf:2:26: error: a variance must be above 0"},
      {"2 4 9", "2 4 nan", "expected a number, found 'nan'"},
      {"~t \"stay\" <END", "~t \"go\" <END", "the macro 'go' is not defined"},
      {"<MEAN> 2 3 4", "<MEAN> 1 3", "1 means and 2 variances"},
      {"0.75 0.25 0", "0.75 0.5 0", "from state 2 add up to 1.25"},
      {"3 0 1 0", "3 0 0.5 0.5", "a tee model"},
      {"<NUMSTATES> 3", "<NUMSTATES> 1e9", "must be a whole number from 3 to 66"},
      {"~o", "{\"weights\":", "expected an HTK master macro file"},
  }));
  CHECK_THROWS_WITH(read_edited_mmf(from, to), ContainsText(message));
}

TEST_CASE("an MMF that is cut short anywhere is refused", "[htk]") {
  for (std::size_t size = 0; size + 1 < kSmallMmf.size(); ++size) {
    CHECK_THROWS_AS(read_mmf({"m.mmf", kSmallMmf.substr(0, size)}), InputError);
  }
}

TEST_CASE("an MMF has limits on its models, and on what its macros expand to", "[htk]") {
  std::string models = kSmallMmf;
  std::string copies = "~u long <MEAN> 256";
  for (int i = 0; i < 256; ++i) copies += " 0";
  for (int i = 0; i < 16'000; ++i) {
    models += fmt::format("~h {} <BEGINHMM> <NUMSTATES> 3 <STATE> 2 ~m shared ~t stay <ENDHMM>", i);
    copies += fmt::format(" ~u {} ~u long", i);
  }
  CHECK_THROWS_WITH(read_mmf({"m.mmf", models}), ContainsText("at most 1000 models"));
  CHECK_THROWS_WITH(read_mmf({"m.mmf", copies + kSmallMmf}), ContainsText("4000000 numbers"));
}

TEST_CASE("a binary MMF holds the same models as its text", "[htk]") {
  REQUIRE_SHARED();
  const File binary = test::file_at(test::shared_path("htk/models/mfcc_d_4_binary.mmf"));
  const HmmSet text = read_mmf(test::file_at(test::shared_path("htk/models/mfcc_d_4.mmf")));
  const HmmTables expected(text, 13, {});
  const HmmTables found(read_mmf(binary), 13, {});
  CHECK(found.arrivals == expected.arrivals);
  REQUIRE(found.gaussians.size() == expected.gaussians.size());
  for (std::size_t index = 0; index < found.gaussians.size(); ++index) {
    CHECK(std::abs(found.gaussians[index] - expected.gaussians[index]) <= 1);
  }
  CHECK_THROWS_WITH(read_mmf({"cut", binary.bytes.substr(0, 100)}), ContainsText("at byte"));
}

TEST_CASE("a model's front end is stated once, and must suit its vectors", "[htk]") {
  const File from_htk{"m.mmf", kSmallMmf};
  CHECK_THROWS_WITH(read_hmm_model(from_htk, {}), ContainsText("--htk-config"));
  CHECK_THROWS_WITH(read_hmm_model(from_htk, File{"c.cfg", "TARGETKIND=MFCC_D\nTARGETRATE=1e5"}),
                    ContainsText("take 2 values of MFCC_D, but the front end gives 24"));

  HmmModelFile model = read_hmm_model(from_htk, kOneCepstrumConfig);
  model.penalty = -12.5;
  model.training_hashes = {"beef", "abba", "beef"};
  File ours{"ours.mmf", write_hmm_model(model)};
  const HmmModelFile again = read_hmm_model(ours, {});
  CHECK(again.front_end.parameters() == model.front_end.parameters());
  CHECK(again.penalty == -12.5);
  CHECK(again.training_hashes == std::vector<std::string>{"abba", "beef"});
  CHECK(again.set.id.size() < 256);
  CHECK_THROWS_WITH(read_hmm_model(ours, File{"c.cfg", kOneCepstrumConfig.bytes + "\nPREEMCOEF=0"}),
                    ContainsText("preemphasis=0, but ours.mmf was trained with 0.97"));
  ours.bytes.replace(ours.bytes.find("lifter=22"), 9, "lifter=2.5");
  CHECK_THROWS_WITH(read_hmm_model(ours, {}), ContainsText("'lifter' is 2.5; it must be a whole"));
  ours.bytes.replace(ours.bytes.find("earsim=1"), 8, "earsim=2");
  CHECK_THROWS_WITH(read_hmm_model(ours, {}), ContainsText("format 2"));
}

TEST_CASE("numbers that the chip's words cannot hold are refused", "[htk]") {
  CHECK_THROWS_WITH(HmmTables(read_edited_mmf("2 4 9", "2 4 1e-12"), 13, {}),
                    ContainsText("variance floor"));
  CHECK_THROWS_WITH(HmmTables(read_edited_mmf("2 3 4", "2 3 4000"), 13, {}),
                    ContainsText("a mean of 4000"));
}

}  // namespace
}  // namespace earsim::host
