#include "isa/text/input_error.hpp"

namespace earsim {
namespace {

constexpr const char* kSeverity = ": error: ";

/// A cause may quote its input, which may be megabytes long. The cure is at the end.
std::string abridged(const std::string& cause) {
  constexpr std::size_t kBytesKeptAtEachEnd = 1000;
  if (cause.size() <= 3 * kBytesKeptAtEachEnd) return cause;
  return cause.substr(0, kBytesKeptAtEachEnd) + " ... " +
         cause.substr(cause.size() - kBytesKeptAtEachEnd);
}

}  // namespace

std::string Place::text() const {
  std::string text = source;
  if (line > 0) text += ':' + std::to_string(line);
  if (line > 0 && column > 0) text += ':' + std::to_string(column);
  return text;
}

InputError::InputError(const Place& place, const std::string& cause)
    : std::runtime_error(place.text() + kSeverity + abridged(cause)), place_(place) {}

std::string InputError::cause() const { return what() + (place_.text() + kSeverity).size(); }

}  // namespace earsim
