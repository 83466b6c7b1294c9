// A decision is an index into a model's labels, or one of these. Any other negative number also
// means that there is no decision yet.
#pragma once

namespace earsim {

inline constexpr int kUndecided = -1;
inline constexpr int kUnknown = -2;
inline constexpr int kSilence = -3;

}  // namespace earsim
