#include "isa/text/input_error.hpp"

namespace earsim {

constexpr const char* kSeverity = ": error: ";

std::string Place::text() const {
  std::string text = source;
  if (line > 0) text += ':' + std::to_string(line);
  if (line > 0 && column > 0) text += ':' + std::to_string(column);
  return text;
}

InputError::InputError(const Place& place, const std::string& cause)
    : std::runtime_error(place.text() + kSeverity + cause), place_(place) {}

std::string InputError::cause() const { return what() + (place_.text() + kSeverity).size(); }

}  // namespace earsim
