#include <cmath>
#include <vector>

#include "core/helpers.hpp"
#include "standalone/sha256.hpp"

namespace sprouts {
namespace {

std::vector<const Kernels*> all_kernels() {
  std::vector<const Kernels*> all;
  for (auto kernels = available_kernels(); *kernels != nullptr; ++kernels) all.push_back(*kernels);
  return all;
}

// Of exactly this size, so that a sanitizer sees a step past the end.
std::vector<float> random_floats(int count, Random& random) {
  std::vector<float> floats(count);
  for (float& value : floats) value = static_cast<float>(2 * random.uniform() - 1);
  return floats;
}

void check_product(const Kernels& kernels, int rows, int inputs, int outputs, bool accumulate,
                   bool relu) {
  Random random(rows);
  std::vector<float> input = random_floats(rows * inputs, random);
  const std::vector<float> weights = random_floats(inputs * outputs, random);
  const std::vector<float> bias = random_floats(outputs, random);
  const std::vector<float> before = random_floats(rows * outputs, random);
  std::vector<float> output = before;
  kernels.multiply({input.data(), rows, inputs, inputs},
                   {weights.data(), bias.data(), accumulate, relu},
                   {output.data(), rows, outputs, outputs});
  double worst = 0;
  for (int i = 0; i < rows * outputs; ++i) {
    double sum = bias[i % outputs] + (accumulate ? before[i] : 0);
    for (int k = 0; k < inputs; ++k) {
      sum += input[i / outputs * inputs + k] * weights[k * outputs + i % outputs];
    }
    const double error = std::abs(output[i] - (relu ? std::max(sum, 0.0) : sum));
    if (!(error <= worst)) worst = error;
  }
  CHECK_LT(worst, 1e-4);
}

TEST_CASE("each kernel multiplies as a plain loop does") {
  for (const Kernels* kernels : all_kernels()) {
    for (int rows = 1; rows <= 13; ++rows) {
      for (const int outputs : {16, 48, 112}) {
        check_product(*kernels, rows, 19, outputs, rows % 2 == 0, rows % 3 == 0);
      }
    }
  }
}

TEST_CASE("each kernel normalises a row to mean 0 and variance 1") {
  constexpr int kColumns = 48;
  Random random(0);
  for (const Kernels* kernels : all_kernels()) {
    std::vector<float> input = random_floats(kColumns, random), output(kColumns);
    kernels->normalise({input.data(), 1, kColumns, kColumns},
                       {output.data(), 1, kColumns, kColumns});
    double sum = 0, squares = 0;
    for (const float value : output) sum += value, squares += value * value;
    CHECK_LT(std::abs(sum), 1e-4);
    CHECK_LT(std::abs(squares / kColumns - 1), 1e-3);
  }
}

int likeliest_class(Evaluator& network, CodeView code) {
  Belief belief;
  network.evaluate({&code, 1}, {&belief, 1});
  return static_cast<int>(std::ranges::max_element(belief) - belief.begin());
}

TEST_CASE("with each kernel, the shipped networks know the small starts") {
  const auto normal = shipped_weights("normal"), misere = shipped_weights("misere");
  for (const Kernels* kernels : all_kernels()) {
    NativeEvaluator nimbers(normal, Valuation::kNimber, *kernels);
    NativeEvaluator outcomes(misere, Valuation::kOutcome, *kernels);
    for (int spots = 1; spots <= 6; ++spots) {
      CHECK_EQ(likeliest_class(nimbers, start_of(spots)), kStartNimbers[spots - 1]);
      CHECK_EQ(likeliest_class(outcomes, start_of(spots)), int{kMisereStartWins[spots - 1]});
    }
  }
}

TEST_CASE("SHA-256 gives the standard's examples") {
  CHECK(sha256("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  CHECK(sha256("abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq") ==
        "248d6a61d20638b8e5c026930c3e6039a33ce45964ff2167f6ecedd419db06c1");
}

}  // namespace
}  // namespace sprouts
