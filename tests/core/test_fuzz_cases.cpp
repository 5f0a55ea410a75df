// A seeded slice of the fuzzing: each kept case, and a few changes of it.
#include <filesystem>

#include "core/helpers.hpp"
#include "fuzz/targets.hpp"

namespace sprouts {
namespace {

TEST_CASE("the fuzz targets survive their cases") {
  constexpr int kChangesOfEach = 20;
  for (const fuzz::Target& target : fuzz::kTargets) {
    int cases = 0;
    const auto folder = std::filesystem::path(SPROUTS_ROOT) / "tests/fuzz/cases" / target.name;
    for (const auto& file : std::filesystem::directory_iterator(folder)) {
      const std::string input = read_file(file.path());
      target.run(input);
      Random random(hash_bytes(input));
      for (int i = 0; i < kChangesOfEach; ++i) {
        std::string changed = input;
        const char copied = input[random.below(input.size())];
        changed[random.below(input.size())] = copied;
        target.run(changed);
      }
      ++cases;
    }
    CHECK_GT(cases, 0);
  }
}

}  // namespace
}  // namespace sprouts
