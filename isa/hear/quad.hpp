// Complex arithmetic on four values at once, which the compiler maps to the host's vectors.
#pragma once

#include <bit>

#include "isa/fixed/word.hpp"

namespace earsim::hear {

inline constexpr int kWidth = 4;

using Vector = double __attribute__((vector_size(kWidth * sizeof(double))));

/// The same, at any double's address.
using LooseVector __attribute__((aligned(sizeof(double)), may_alias)) = Vector;
/// Four complex words, or the halves of four doubles.
using WordVector = Word24 __attribute__((vector_size(sizeof(Vector))));

inline Vector load_vector(const double* first) {
  return *reinterpret_cast<const LooseVector*>(first);
}

/// Four complex values.
struct Quad {
  Vector real;
  Vector imaginary;
};

inline Quad operator+(const Quad& a, const Quad& b) {
  return {a.real + b.real, a.imaginary + b.imaginary};
}
inline Quad operator-(const Quad& a, const Quad& b) {
  return {a.real - b.real, a.imaginary - b.imaginary};
}
inline Quad conjugate(const Quad& a) { return {a.real, -a.imaginary}; }

template <typename Factor>
Quad times(const Quad& a, const Factor& b) {
  return {a.real * b.real - a.imaginary * b.imaginary, a.real * b.imaginary + a.imaginary * b.real};
}

/// `rounder` is kRounder times the least bit of a working word.
inline Quad rounded(const Quad& a, double rounder) {
  return {(a.real + rounder) - rounder, (a.imaginary + rounder) - rounder};
}

inline Quad reversed(const Quad& a) {
  return {__builtin_shufflevector(a.real, a.real, 3, 2, 1, 0),
          __builtin_shufflevector(a.imaginary, a.imaginary, 3, 2, 1, 0)};
}

inline void transpose(Vector& a, Vector& b, Vector& c, Vector& d) {
  const Vector even_low = __builtin_shufflevector(a, b, 0, 4, 2, 6);
  const Vector odd_low = __builtin_shufflevector(a, b, 1, 5, 3, 7);
  const Vector even_high = __builtin_shufflevector(c, d, 0, 4, 2, 6);
  const Vector odd_high = __builtin_shufflevector(c, d, 1, 5, 3, 7);
  a = __builtin_shufflevector(even_low, even_high, 0, 1, 4, 5);
  b = __builtin_shufflevector(odd_low, odd_high, 0, 1, 4, 5);
  c = __builtin_shufflevector(even_low, even_high, 2, 3, 6, 7);
  d = __builtin_shufflevector(odd_low, odd_high, 2, 3, 6, 7);
}

/// The low (0) or high (1) halves of the doubles, real and imaginary in turn.
template <int Half>
WordVector interleave(Vector real, Vector imaginary) {
  constexpr int kAt = std::endian::native == std::endian::little ? Half : 1 - Half;
  return __builtin_shufflevector(std::bit_cast<WordVector>(real),
                                 std::bit_cast<WordVector>(imaginary), kAt, kAt + 8, kAt + 2,
                                 kAt + 10, kAt + 4, kAt + 12, kAt + 6, kAt + 14);
}

/// Complex values whose parts lie in two arrays. Swapping the two inverts a transform.
struct Planes {
  double* real;
  double* imaginary;

  Quad load(int index) const { return {load_vector(real + index), load_vector(imaginary + index)}; }
  void store(int index, const Quad& value) const {
    *reinterpret_cast<LooseVector*>(real + index) = value.real;
    *reinterpret_cast<LooseVector*>(imaginary + index) = value.imaginary;
  }
  Planes swapped() const { return {imaginary, real}; }
};

}  // namespace earsim::hear
