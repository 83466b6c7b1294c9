#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <numeric>

#include "firmware/host/htk/hmm_set.hpp"
#include "firmware/host/htk/mmf_scanner.hpp"

namespace earsim::host {
namespace {

// Far more than any chip of this class holds. They only bound the work that a file can cause.
constexpr std::size_t kMaxModels = 1000;
constexpr int kMaxStates = 66;
constexpr int kMaxMixtures = 256;
constexpr int kMaxVectorSize = 256;
/// Each use of a macro counts all of its numbers again.
constexpr std::size_t kMaxNumbers = 4'000'000;
/// How far probabilities that should add up to 1 may miss it; HTK allows the same for transitions.
constexpr double kSumTolerance = 0.01;

struct Unsupported {
  std::string_view feature;
  std::array<std::string_view, 7> tokens;
};

constexpr std::array<Unsupported, 5> kUnsupported = {{
    {"full covariance", {"<FULLC>", "<INVCOVAR>", "<LLTC>", "<LLTCOVAR>", "~i", "~c"}},
    {"a feature transform",
     {"<XFORMC>", "<XFORM>", "<INPUTXFORM>", "<PARENTXFORM>", "~x", "~j", "~a"}},
    {"a duration model", {"<POISSOND>", "<GAMMAD>", "<RELD>", "<GEND>", "<DURATION>", "~d"}},
    {"a tied-mixture or discrete output", {"<TMIX>", "<DPROB>", "<DISCRETE>"}},
    {"stream weighting", {"<SWEIGHTS>", "~w"}},
}};

constexpr std::array<std::string_view, 11> kBaseKinds = {"WAVEFORM", "LPC",   "LPREFC", "LPCEPSTRA",
                                                         "LPDELCEP", "IREFC", "MFCC",   "FBANK",
                                                         "MELSPEC",  "USER",  "PLP"};

bool is_parameter_kind(std::string_view token) {
  if (!token.starts_with('<')) return false;
  const std::string_view base = token.substr(1, token.find_first_of("_>") - 1);
  return std::find(kBaseKinds.begin(), kBaseKinds.end(), base) != kBaseKinds.end();
}

bool adds_up_to_one(double sum) { return std::abs(sum - 1) <= kSumTolerance; }

std::size_t numbers_in(double) { return 1; }
std::size_t numbers_in(const Gaussian& gaussian) { return 2 * gaussian.mean.size(); }
/// The items are all of one size.
template <typename Item>
std::size_t numbers_in(const std::vector<Item>& items) {
  return items.size() * numbers_in(items.front());
}

class MmfReader {
 public:
  explicit MmfReader(const File& file) : scanner_(file) {}

  HmmSet read() {
    if (!scanner_.peek().starts_with('~')) {
      scanner_.fail_expecting("an HTK master macro file, which starts with ~o or ~h");
    }
    while (!scanner_.peek().empty()) definition();
    if (set_.models.empty()) scanner_.fail("the file defines no model (~h)");
    return std::move(set_);
  }

 private:
  using Vector = std::vector<double>;
  using Matrix = std::vector<Vector>;
  template <typename Value>
  using Macros = std::map<std::string, Value>;

  void definition() {
    if (scanner_.accept("~o")) {
      options();
    } else if (scanner_.accept("~h")) {
      model();
    } else if (scanner_.accept("~s")) {
      define(states_, &MmfReader::mixture);
    } else if (scanner_.accept("~m")) {
      define(gaussians_, &MmfReader::gaussian);
    } else if (scanner_.accept("~u")) {
      set_.tags.push_back(define(means_, &MmfReader::mean));
    } else if (scanner_.accept("~v")) {
      define(variances_, &MmfReader::variance);
    } else if (scanner_.accept("~t")) {
      define(matrices_, &MmfReader::transitions);
    } else {
      unexpected("a macro such as ~h");
    }
  }

  /// Returns the macro's name.
  template <typename Value>
  std::string define(Macros<Value>& macros, Value (MmfReader::*body)()) {
    std::string name = scanner_.name();
    if (macros.contains(name)) scanner_.fail(fmt::format("the macro '{}' is defined twice", name));
    macros.emplace(name, (this->*body)());
    return name;
  }

  template <typename Value>
  const Value& look_up(const Macros<Value>& macros) {
    const std::string name = scanner_.name();
    const auto found = macros.find(name);
    if (found == macros.end()) {
      scanner_.fail(
          fmt::format("the macro '{}' is not defined before this use; if it is in "
                      "another file, join the two",
                      name));
    }
    spend(numbers_in(found->second));
    return found->second;
  }

  [[noreturn]] void unexpected(std::string_view wanted) {
    const std::string token = scanner_.peek();
    for (const auto& [feature, tokens] : kUnsupported) {
      if (!token.empty() && std::find(tokens.begin(), tokens.end(), token) != tokens.end()) {
        scanner_.fail(fmt::format("{} ({}) is not supported; use diagonal Gaussians in one stream",
                                  feature, token));
      }
    }
    scanner_.fail_expecting(wanted);
  }

  void expect(std::string_view token) {
    if (!scanner_.accept(token)) unexpected(token);
  }

  void spend(std::size_t numbers) {
    numbers_ += numbers;
    if (numbers_ > kMaxNumbers) {
      scanner_.fail(fmt::format("the models hold more than {} numbers", kMaxNumbers));
    }
  }

  void options() {
    for (std::string token = scanner_.peek();; token = scanner_.peek()) {
      if (scanner_.accept("<HMMSETID>")) {
        set_.id = scanner_.name();
      } else if (scanner_.accept("<STREAMINFO>")) {
        scanner_.count("the number of streams", 1, 1);
        vector_size();
      } else if (scanner_.accept("<VECSIZE>")) {
        vector_size();
      } else if (is_parameter_kind(token)) {
        scanner_.expect(token);
        set_.parameter_kind = token.substr(1, token.size() - 2);
      } else if (!scanner_.accept("<NULLD>") && !scanner_.accept("<DIAGC>")) {
        return;
      }
    }
  }

  void vector_size() {
    const int known = set_.vector_size;
    set_.vector_size =
        scanner_.count("the vector size", std::max(known, 1), known > 0 ? known : kMaxVectorSize);
  }

  Vector vector(std::string_view keyword) {
    expect(keyword);
    Vector values(scanner_.count("the vector size", 1, kMaxVectorSize));
    spend(values.size());
    for (double& value : values) {
      value = scanner_.real();
      if (keyword == "<VARIANCE>" && value <= 0) scanner_.fail("a variance must be above 0");
    }
    return values;
  }

  Vector mean() { return scanner_.accept("~u") ? look_up(means_) : vector("<MEAN>"); }
  Vector variance() { return scanner_.accept("~v") ? look_up(variances_) : vector("<VARIANCE>"); }

  Gaussian gaussian() {
    if (scanner_.accept("~m")) return look_up(gaussians_);
    Gaussian read;
    read.mean = mean();
    read.variance = variance();
    if (std::ssize(read.mean) != set_.vector_size || read.variance.size() != read.mean.size()) {
      scanner_.fail(fmt::format("this Gaussian has {} means and {} variances, but <VECSIZE> is {}",
                                read.mean.size(), read.variance.size(), set_.vector_size));
    }
    if (scanner_.accept("<GCONST>")) scanner_.real();  // it follows from the variances
    return read;
  }

  Mixture mixture() {
    if (scanner_.accept("~s")) return look_up(states_);
    const int size =
        scanner_.accept("<NUMMIXES>") ? scanner_.count("<NUMMIXES>", 1, kMaxMixtures) : 1;
    if (scanner_.accept("<STREAM>")) scanner_.count("the stream", 1, 1);
    if (size == 1 && scanner_.peek() != "<MIXTURE>") return {gaussian()};
    if (scanner_.peek() != "<MIXTURE>") unexpected("<MIXTURE>");
    return components(size);
  }

  /// HTK leaves out components whose weight has fallen to nothing, so numbers may be skipped.
  Mixture components(int size) {
    Mixture read;
    double sum = 0;
    for (int number = 0; number < size && scanner_.accept("<MIXTURE>");) {
      number = scanner_.count("the component's number", number + 1, size);
      const double weight = probability();
      read.push_back(gaussian());
      read.back().weight = weight;
      sum += weight;
    }
    if (!adds_up_to_one(sum)) scanner_.fail(fmt::format("the weights add up to {:g}, not 1", sum));
    return read;
  }

  double probability() {
    const double value = scanner_.real();
    if (value < 0 || value > 1 + kSumTolerance) {
      scanner_.fail(fmt::format("{} is not a probability", value));
    }
    return value;
  }

  Matrix transitions() {
    if (scanner_.accept("~t")) return look_up(matrices_);
    expect("<TRANSP>");
    const int size = scanner_.count("the size of <TRANSP>", 3, kMaxStates);
    Matrix matrix(size, Vector(size));
    spend(numbers_in(matrix));
    for (int from = 0; from < size; ++from) {
      std::generate(matrix[from].begin(), matrix[from].end(), [&] { return probability(); });
      const double sum = std::accumulate(matrix[from].begin(), matrix[from].end(), 0.0);
      if (from + 1 < size && !adds_up_to_one(sum)) {
        scanner_.fail(
            fmt::format("the transitions from state {} add up to {:g}, not 1", from + 1, sum));
      }
      if (from == 0 && matrix[0].back() > 0) {
        scanner_.fail("a tee model, which goes straight from entry to exit, is not supported");
      }
    }
    return matrix;
  }

  void model() {
    Hmm read{scanner_.name()};
    if (set_.models.size() == kMaxModels) {
      scanner_.fail(fmt::format("a file holds at most {} models", kMaxModels));
    }
    if (std::ranges::contains(set_.models, read.name, &Hmm::name)) {
      scanner_.fail(fmt::format("the model '{}' is defined twice", read.name));
    }
    expect("<BEGINHMM>");
    options();
    expect("<NUMSTATES>");
    const int size = scanner_.count("<NUMSTATES>", 3, kMaxStates);
    read.states.resize(size - 2);
    for (int left = size - 2; left > 0; --left) {
      expect("<STATE>");
      Mixture& state = read.states[scanner_.count("the state's number", 2, size - 1) - 2];
      if (!state.empty()) scanner_.fail("this state is defined twice");
      state = mixture();
    }
    read.transitions = transitions();
    if (std::ssize(read.transitions) != size) {
      scanner_.fail(fmt::format("<TRANSP> has {} states, but the model '{}' has {}",
                                read.transitions.size(), read.name, size));
    }
    expect("<ENDHMM>");
    set_.models.push_back(std::move(read));
  }

  MmfScanner scanner_;
  HmmSet set_;
  std::size_t numbers_ = 0;
  Macros<Mixture> states_;
  Macros<Gaussian> gaussians_;
  Macros<Vector> means_;
  Macros<Vector> variances_;
  Macros<Matrix> matrices_;
};

}  // namespace

HmmSet read_mmf(const File& file) { return MmfReader(file).read(); }

}  // namespace earsim::host
