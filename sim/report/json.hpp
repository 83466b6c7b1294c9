// JSON with its keys in the order of writing. Headers take `Json` from here without the cost of
// the library; a source file that looks inside one includes <nlohmann/json.hpp> as well.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace earsim {

using Json = nlohmann::ordered_json;

/// The version of the results that we write.
inline constexpr int kJsonSchema = 1;

Json json_or_null(const std::optional<double>& value);

/// Indented, with a final newline. Bytes of a name that are not UTF-8 become U+FFFD.
std::string json_text(const Json& json);
/// The same on one line, with no newline.
std::string json_line(const Json& json);
/// `text` in quotes, escaped.
std::string json_string(std::string_view text);

}  // namespace earsim
