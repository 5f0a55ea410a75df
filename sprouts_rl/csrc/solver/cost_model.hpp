// A guess at what a land will cost to solve. It orders the solver's work, and decides nothing.
//
// With x the land's features, log2(cost) = linear . x + output . relu(hidden x).
// `sprouts-rl costs` fits the weights to the work that proofs really took.
#pragma once

#include <array>
#include <span>

#include "game/diagram.hpp"

namespace sprouts {

inline constexpr int kCostFeatures = 32;
inline constexpr int kCostUnits = 16;

// The first is 1, the second is log2 of the number of moves, and the third is the lives.
using CostFeatures = std::array<float, kCostFeatures>;
CostFeatures cost_features(CodeView land);

class CostModel {
 public:
  // Those of `hidden`, feature by feature, then of `output`, and then of `linear`.
  static constexpr std::size_t kWeights = (kCostFeatures + 1) * kCostUnits + kCostFeatures;

  constexpr explicit CostModel(std::span<const double, kWeights> weights) {
    auto next = weights.begin();
    const auto fill = [&](auto& row) {
      for (float& weight : row) weight = static_cast<float>(*next++);
    };
    for (auto& row : hidden_) fill(row);
    fill(output_);
    fill(linear_);
  }

  static const CostModel& fitted_for(Rules rules);

  float operator()(CodeView land) const;

 private:
  std::array<std::array<float, kCostUnits>, kCostFeatures> hidden_{};
  std::array<float, kCostUnits> output_{};
  CostFeatures linear_{};
};

}  // namespace sprouts
