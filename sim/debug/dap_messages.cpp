#include "sim/debug/dap_messages.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "isa/text/text_file.hpp"
#include "isa/text/words.hpp"
#include "sim/debug/notation.hpp"

namespace earsim::debug {
namespace {

constexpr std::string_view kHeaderEnd = "\r\n\r\n";

std::size_t content_length(std::string_view header) {
  std::optional<std::size_t> length;
  for (const std::string_view line : split_lines(header)) {
    const std::size_t colon = line.find(':');
    if (colon == std::string_view::npos) refuse("a line of it is not 'Name: value'");
    if (lower_case(line.substr(0, colon)) != "content-length") continue;
    if (length) refuse("it gives Content-Length twice");
    length = parse_count(trimmed(line.substr(colon + 1)), 0, kLongestDapBodyBytes);
  }
  if (!length) refuse("it has no Content-Length");
  return *length;
}

Json parse_within_limits(std::string_view body) {
  int items = 0;
  return Json::parse(body, [&items](int depth, Json::parse_event_t, Json&) {
    if (depth > kDeepestDapJson) refuse(fmt::format("it nests over {} deep", kDeepestDapJson));
    if (++items > kMostDapJsonItems) refuse(fmt::format("it has over {} items", kMostDapJsonItems));
    return true;
  });
}

DapRequest parse_request(std::string_view body) {
  DapRequest request;
  try {
    const Json message = parse_within_limits(body);
    const Json& sequence = message.at("seq");
    if (!sequence.is_number_integer()) refuse("'seq' is no whole number");
    request.sequence = sequence.get<std::int64_t>();
    request.command = message.at("command").get<std::string>();
    if (message.at("type") != "request") refuse("its type is not 'request'");
    const Json arguments = message.value("arguments", Json());
    if (!arguments.is_null() && !arguments.is_object()) refuse("'arguments' is no object");
    request.arguments = std::make_shared<Json>(arguments.is_null() ? Json::object() : arguments);
  } catch (const InputError& error) {
    request.problem = "bad message: " + error.cause();
  } catch (const Json::exception& error) {
    request.problem = fmt::format("bad message: {:.200}", error.what());
  }
  return request;
}

}  // namespace

std::optional<DapRequest> DapReader::next() {
  const std::string_view unread = unread_;
  const std::size_t header = unread.substr(0, kLongestDapHeaderBytes).find(kHeaderEnd);
  std::size_t length = 0;
  try {
    if (header == std::string_view::npos) {
      if (unread.size() < kLongestDapHeaderBytes) return std::nullopt;
      refuse(fmt::format("it does not end within {} bytes", kLongestDapHeaderBytes));
    }
    length = content_length(unread.substr(0, header));
  } catch (const InputError& error) {
    throw InputError({"--dap"}, "bad header: " + error.cause());
  }
  const std::size_t body = header + kHeaderEnd.size();
  if (unread.size() < body + length) return std::nullopt;
  DapRequest request = parse_request(unread.substr(body, length));
  unread_.erase(0, body + length);
  return request;
}

std::string dap_message_bytes(const Json& message) {
  const std::string body = json_line(message);
  return fmt::format("Content-Length: {}{}{}", body.size(), kHeaderEnd, body);
}

}  // namespace earsim::debug
