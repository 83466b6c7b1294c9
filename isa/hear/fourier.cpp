#include "isa/hear/fourier.hpp"

#include <bit>
#include <cmath>
#include <numbers>
#include <utility>

#include "isa/hear/arithmetic.hpp"
#include "isa/hear/quad.hpp"

namespace earsim::hear {
namespace {

/// Bits below the sign and the guard bit. With these, four products sum within a double's 53.
constexpr int kWorkingBits = 27;
/// The smallest transform whose last stage fills a vector.
constexpr int kLeastPoints = kWidth * kWidth;

Planes planes(Transformed& values) { return {values.real.data(), values.imaginary.data()}; }

/// exp(-2 pi i k / n) for n = 4, 8, 16... and for 2 k and 3 k, each at index n / 4 + k.
struct Twiddles {
  static constexpr int kCount = kMaxTransform / 2;
  alignas(32) double real[3][kCount];
  alignas(32) double imaginary[3][kCount];

  Twiddles() : real(), imaginary() {
    const auto to_q23 = [](double value) {
      return std::ldexp(std::round(std::ldexp(value, kFractionBits)), -kFractionBits);
    };
    for (int index = 1; index < kCount; ++index) {
      const auto quarter = static_cast<int>(std::bit_floor(static_cast<unsigned>(index)));
      for (int power = 0; power < 3; ++power) {
        const double angle = -std::numbers::pi / 2 * (power + 1) * (index - quarter) / quarter;
        real[power][index] = to_q23(std::cos(angle));
        imaginary[power][index] = to_q23(std::sin(angle));
      }
    }
  }

  Complex one(int power, int index) const { return {real[power][index], imaginary[power][index]}; }
  Quad four(int power, int index) const {
    return {load_vector(&real[power][index]), load_vector(&imaginary[power][index])};
  }
};

const Twiddles& twiddles() {
  static const Twiddles table;
  return table;
}

/// A radix-4 butterfly on inputs that have had their twiddle factors. `put` takes each output.
template <typename Put>
void butterfly(const Quad& a, const Quad& b, const Quad& c, const Quad& d, Put put) {
  const Quad even_sum = a + c;
  const Quad even_gap = a - c;
  const Quad odd_sum = b + d;
  const Quad odd_gap = b - d;
  put(0, even_sum + odd_sum);
  put(1, Quad{even_gap.real + odd_gap.imaginary, even_gap.imaginary - odd_gap.real});
  put(2, even_sum - odd_sum);
  put(3, Quad{even_gap.real - odd_gap.imaginary, even_gap.imaginary + odd_gap.real});
}

/// The first stage needs no multiplies, and a working word has room for its exact sums. It makes
/// transforms of 2 or 4 points, whichever leaves a whole number of radix-4 stages.
int first_stage(Planes data, int points) {
  if (std::countr_zero(static_cast<unsigned>(points)) % 2 != 0) {
    const int half = points / 2;
    for (int i = 0; i < half; i += kWidth) {
      const Quad low = data.load(i);
      const Quad high = data.load(i + half);
      data.store(i, low + high);
      data.store(i + half, low - high);
    }
    return 2;
  }
  const int quarter = points / 4;
  for (int i = 0; i < quarter; i += kWidth) {
    butterfly(data.load(i), data.load(i + quarter), data.load(i + 2 * quarter),
              data.load(i + 3 * quarter),
              [=](int part, const Quad& value) { data.store(i + part * quarter, value); });
  }
  return 4;
}

/// Stockham's order: bin k of the j-th transform of `length` points is at k * points / length + j.
void middle_stage(Planes from, Planes to, int points, int length, double rounder) {
  const Twiddles& table = twiddles();
  const int quarter = points / 4;
  const int run = quarter / length;
  for (int k = 0; k < length; ++k) {
    const Complex first = table.one(0, length + k);
    const Complex second = table.one(1, length + k);
    const Complex third = table.one(2, length + k);
    for (int j = 0; j < run; j += kWidth) {
      const int source = 4 * k * run + j;
      butterfly(from.load(source), times(from.load(source + run), first),
                times(from.load(source + 2 * run), second),
                times(from.load(source + 3 * run), third), [=](int part, const Quad& value) {
                  to.store(k * run + j + part * quarter, rounded(value, rounder));
                });
    }
  }
}

/// Here a butterfly's inputs are neighbours, so four butterflies are transposed into vectors.
void last_stage(Planes from, Planes to, int points, double rounder) {
  const Twiddles& table = twiddles();
  const int quarter = points / 4;
  for (int k = 0; k < quarter; k += kWidth) {
    Quad a = from.load(4 * k);
    Quad b = from.load(4 * k + kWidth);
    Quad c = from.load(4 * k + 2 * kWidth);
    Quad d = from.load(4 * k + 3 * kWidth);
    transpose(a.real, b.real, c.real, d.real);
    transpose(a.imaginary, b.imaginary, c.imaginary, d.imaginary);
    butterfly(a, times(b, table.four(0, quarter + k)), times(c, table.four(1, quarter + k)),
              times(d, table.four(2, quarter + k)), [=](int part, const Quad& value) {
                to.store(k + part * quarter, rounded(value, rounder));
              });
  }
}

/// One transform under way. It moves between two buffers, and ends in the result.
class Transform {
 public:
  Transform(Transformed& result, int points)
      : points_(points), padded_(std::max(points, kLeastPoints)) {
    result.count = points;
    const int moves = (std::countr_zero(static_cast<unsigned>(padded_)) - 1) / 2;
    data_ = planes(moves % 2 == 0 ? result : scratch_);
    spare_ = planes(moves % 2 == 0 ? scratch_ : result);
  }

  Planes data() const { return data_; }

  void load(const Word24* __restrict words, int count) {
    double* __restrict real = data_.real;
    double* __restrict imaginary = data_.imaginary;
    for (int i = 0; i < count; ++i) {
      real[i] = words[2 * i];
      imaginary[i] = words[2 * i + 1];
    }
    rounder_ = kRounder * power_of_two(peak_bits(words, 2 * count) - kWorkingBits);
  }

  void swap_parts() {
    data_ = data_.swapped();
    spare_ = spare_.swapped();
  }

  void run() {
    // Eight points go as sixteen, half of them zero, of which every other bin is wanted.
    for (int i = points_; i < padded_; i += kWidth) data_.store(i, Quad());
    int length = first_stage(data_, padded_);
    for (; 4 * length < padded_; length *= 4) {
      middle_stage(data_, spare_, padded_, length, rounder_ * 4 * length);
      std::swap(data_, spare_);
    }
    rounder_ *= padded_;
    last_stage(data_, spare_, padded_, rounder_);
    std::swap(data_, spare_);
    for (int i = 0; points_ < padded_ && i < points_; ++i) {
      data_.real[i] = data_.real[2 * i];
      data_.imaginary[i] = data_.imaginary[2 * i];
    }
  }

  /// Turns the bins of a real signal's even and odd samples, taken as complex values, into the
  /// signal's own bins. With `Direction` -1 it does the reverse.
  template <int Direction>
  void separate() {
    const Twiddles& table = twiddles();
    const Planes data = data_;
    const int middle = points_ / 2;
    const double rounder = rounder_ *= 2;
    for (int k = 0; k < middle; k += kWidth) {
      const int mirror = points_ - k - (kWidth - 1);
      const Quad low = data.load(k);
      const Quad high = conjugate(reversed(data.load(mirror)));
      const Quad twiddle = table.four(0, middle + k);
      const Quad even = low + high;
      const Quad odd = times(low - high, Quad{twiddle.imaginary, twiddle.real * -Direction});
      data.store(k, halved(even + odd, rounder));
      data.store(mirror, reversed(conjugate(halved(even - odd, rounder))));
    }
    data.imaginary[middle] = -data.imaginary[middle];
  }

 private:
  static Quad halved(const Quad& value, double rounder) {
    return rounded({value.real * 0.5, value.imaginary * 0.5}, rounder);
  }

  Transformed scratch_;
  int points_;
  int padded_;
  Planes data_;
  Planes spare_;
  double rounder_ = 0;
};

EARSIM_KERNEL void run_real_fft(const Word24* samples, int size, Transformed& bins) {
  const int points = size / 2;
  Transform transform(bins, points);
  transform.load(samples, points);
  transform.run();
  bins.real[points] = bins.real[0];
  bins.imaginary[points] = bins.imaginary[0];
  transform.separate<1>();
  bins.count = points + 1;
  planes(bins).store(points, Quad{Vector{bins.real[points]}, Vector()});
}

EARSIM_KERNEL void run_inverse_real_fft(const Word24* bins, int size, Transformed& samples) {
  const int points = size / 2;
  Transform transform(samples, points);
  transform.load(bins, points + 1);
  transform.data().imaginary[0] = 0;
  transform.data().imaginary[points] = 0;
  transform.separate<-1>();
  transform.swap_parts();
  transform.run();
}

EARSIM_KERNEL void run_complex_fft(const Word24* words, int size, bool inverse,
                                   Transformed& result) {
  Transform transform(result, size);
  transform.load(words, size);
  if (inverse) transform.swap_parts();
  transform.run();
}

}  // namespace

void real_fft(const Word24* samples, int size, Transformed& bins) {
  run_real_fft(samples, size, bins);
}

void inverse_real_fft(const Word24* bins, int size, Transformed& samples) {
  run_inverse_real_fft(bins, size, samples);
}

void complex_fft(const Word24* values, int size, Transformed& bins) {
  run_complex_fft(values, size, false, bins);
}

void inverse_complex_fft(const Word24* bins, int size, Transformed& values) {
  run_complex_fft(bins, size, true, values);
}

}  // namespace earsim::hear
