// libFuzzer's way in. The environment variable FUZZ_TARGET chooses.
#include <algorithm>

#include "fuzz/targets.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace sprouts::fuzz;
  static const char* const name = std::getenv("FUZZ_TARGET");
  static const auto target = std::ranges::find(kTargets, name ? name : "", &Target::name);
  INSIST(target != kTargets.end());
  target->run({data, size});
  return 0;
}
