#include <random>
#include <string>
#include <vector>

#include "isa/text/input_error.hpp"
#include "sim/debug/dap_messages.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace earsim::test {
namespace {

std::string framed(const std::string& body) {
  return "Content-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body;
}

std::string framed_request(const std::string& command, const std::string& arguments = "{}") {
  return framed(R"({"seq":7,"type":"request","command":")" + command + R"(","arguments":)" +
                arguments + "}");
}

std::vector<debug::DapRequest> read_in_pieces(const std::string& bytes, std::size_t piece) {
  debug::DapReader reader;
  std::vector<debug::DapRequest> requests;
  for (std::size_t at = 0; at < bytes.size(); at += piece) {
    reader.feed(bytes.substr(at, piece));
    while (auto request = reader.next()) requests.push_back(std::move(*request));
  }
  return requests;
}

}  // namespace

TEST_CASE("a real client drives the debug adapter", "[debug]") {
  if (!is_folder(project_path(".ci/node_modules/@vscode/debugadapter-testsupport"))) {
    WARN("skipped: this test needs the npm packages that ./dev test installs");
    return;
  }
  const ProcessResult result =
      run_process({"node", project_path("tests/sim/debug/dap_client.js"), earsim_path()});
  INFO(result.output << result.errors);
  CHECK(result.status == 0);
}

TEST_CASE("a refusal is in the part of a response that editors show", "[debug]") {
  const ProcessResult result =
      run_earsim({"debug", "--dap"}, framed_request("launch", R"({"firmware":"{nowhere}"})"));
  CHECK_THAT(result.output, ContainsText(R"("format":"{cause}","variables":{"cause":"{nowhere})"));
  CHECK_THAT(result.output, ContainsText(R"("showUser":true)"));
}

TEST_CASE("messages are read whatever pieces they come in", "[debug]") {
  const std::string bytes = framed_request("first") + "Other: header\r\n" + framed_request("é");
  const auto requests = read_in_pieces(bytes, GENERATE(1, 7, 1000));
  REQUIRE(requests.size() == 2);
  CHECK(requests[0].sequence == 7);
  CHECK(requests[1].command == "é");
  CHECK(requests[1].problem.empty());
}

TEST_CASE("a bad body loses only its own message", "[debug]") {
  std::string many = "[0";
  for (int item = 0; item < debug::kMostDapJsonItems; ++item) many += ",0";
  const std::string body = GENERATE_COPY(
      as<std::string>(), "", "{", "[]", "null", "\"\xFF\"", R"({"seq":1e999})", R"({"seq":"1"})",
      R"({"seq":1,"type":"event","command":"a"})",
      R"({"seq":1,"type":"request","command":"a","arguments":3})",
      R"({"seq":1,"type":"request","command":"a","b":)" + many + "]}", std::string(500'000, '['));
  const auto requests = read_in_pieces(framed(body) + framed_request("next"), 1 << 16);
  REQUIRE(requests.size() == 2);
  CHECK_THAT(requests[0].problem, ContainsText("bad message"));
  CHECK(requests[1].problem.empty());
}

TEST_CASE("a bad header ends the session, after what came before it", "[debug]") {
  const std::string bad =
      GENERATE(as<std::string>(), "Content-Length: -1\r\n\r\n", "Content-Length: 1048577\r\n\r\n",
               "Content-Length: 1\r\nContent-Length: 2\r\n\r\n", "Length: 2\r\n\r\n{}", "\r\n\r\n",
               std::string(2000, 'x'), "Content-Length: 20\r\n\r\n{}");
  const ProcessResult result = run_earsim({"debug", "--dap"}, framed_request("initialize") + bad);
  CHECK(result.status == 2);
  CHECK_THAT(result.output, ContainsText("supportsStepBack"));
  CHECK_THAT(result.errors, ContainsText("--dap: error: "));
}

TEST_CASE("damaged messages give a request or an InputError", "[debug]") {
  const std::string good = framed_request("launch", R"({"set":{"a":[1.5,"\u00e9"]}})");
  std::mt19937 random(1);
  int accepted = 0;
  int refused = 0;
  for (int trial = 0; trial < 3000; ++trial) {
    std::string bytes = good + good;
    for (int change = 0; change < 3; ++change) {
      bytes[random() % bytes.size()] = static_cast<char>(random());
    }
    try {
      for (const debug::DapRequest& request : read_in_pieces(bytes, 50)) {
        REQUIRE((request.arguments != nullptr) == request.problem.empty());
        ++accepted;
      }
    } catch (const InputError&) {
      ++refused;
    }
  }
  CHECK(accepted > 0);
  CHECK(refused > 0);
}

}  // namespace earsim::test
