#include "sim/report/json.hpp"

#include <nlohmann/json.hpp>

namespace earsim {

Json json_or_null(const std::optional<double>& value) { return value ? Json(*value) : Json(); }

std::string json_text(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string json_line(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string json_string(std::string_view text) { return json_line(text); }

}  // namespace earsim
