#pragma once

#include <doctest.h>

#include "core/shipped.hpp"
#include "game/notation.hpp"
#include "net/native_evaluator.hpp"
#include "standalone/safetensors.hpp"
#include "system/threaded_host.hpp"

namespace sprouts {

// Published, for starts of 1 spot and up. The misere outcomes are OEIS A164950.
inline constexpr int kStartNimbers[] = {0, 0, 1, 1, 1, 0, 0, 0, 1, 1, 1};
inline constexpr bool kMisereStartWins[] = {1, 0, 0, 0, 1, 1, 0, 0, 0};

inline Code start_of(int spots, Rules rules = Rules::kNormal) {
  return start_position(spots, rules).code;
}

inline Code code_of(std::string_view text) {
  Result<Position> position = parse_position(text, Rules::kNormal);
  REQUIRE(position);
  return position->code;
}

inline std::shared_ptr<const Weights> shipped_weights(const std::string& rules) {
  Result<Weights> weights = parse_weights(read_file("checkpoints/" + rules + ".safetensors"));
  REQUIRE(weights);
  return std::make_shared<const Weights>(std::move(*weights));
}

inline std::shared_ptr<Evaluator> shipped_network() {
  static const auto weights = shipped_weights("normal");
  return std::make_shared<NativeEvaluator>(weights, Valuation::kNimber, *available_kernels()[0]);
}

}  // namespace sprouts
