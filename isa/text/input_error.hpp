// The one kind of exception that users cause. The program prints it as a line and exits with 2.
#pragma once

#include <stdexcept>
#include <string>

namespace earsim {

/// Where something was written: a file, or an option such as "--set". 0 is "not known".
struct Place {
  std::string source;
  int line = 0;
  int column = 0;

  /// "source:line:column", as far as it is known.
  std::string text() const;
  bool operator==(const Place&) const = default;
};

class InputError : public std::runtime_error {
 public:
  /// `cause` says what is wrong and, where it can, the cure. what() is "place: error: cause".
  InputError(const Place& place, const std::string& cause);

  const Place& place() const { return place_; }
  std::string cause() const;

 private:
  Place place_;
};

}  // namespace earsim
