#pragma once

#include "models/chip.hpp"

namespace earsim {

/// An audio port that knows how much work its audio should bring. A chip that sleeps until its
/// timer's next tick cannot itself tell whether it has drained.
class ExpectantPort : public AudioPort {
 public:
  /// After the end of input: whether firmware has frames left to finish.
  virtual bool expects_more() const = 0;
};

}  // namespace earsim
