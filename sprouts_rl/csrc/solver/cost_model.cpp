#include "solver/cost_model.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>

namespace sprouts {
namespace {

constexpr double kNormalWeights[CostModel::kWeights] = {
#include "solver/costs_normal.inc"
};

// moves^1.25 * 1.083^lives. What a land costs in misere play depends so much on the rest of the
// position that a fitted model did worse than this.
constexpr auto kMisereWeights = [] {
  std::array<double, CostModel::kWeights> weights{};
  const auto linear = weights.end() - kCostFeatures;
  linear[1] = 1.25, linear[2] = 0.115;
  return weights;
}();

// Sums of such costs still fit a float.
constexpr float kLeastLogCost = -8;
constexpr float kMostLogCost = 66;
constexpr float kMostMoves = 1e12f;

// Linear between powers of two. The last digit of the library's functions, and so the solver's node
// count, would vary by platform.
constexpr float kMantissa = 1 << 23;
constexpr float kExponentBias = 127;
float rough_log2(float x) {
  return static_cast<float>(std::bit_cast<std::int32_t>(x)) / kMantissa - kExponentBias;
}
float rough_exp2(float x) {
  return std::bit_cast<float>(static_cast<std::int32_t>((x + kExponentBias) * kMantissa));
}

struct Counts {
  int isolated = 0;
  int ones = 0;
  int twos = 0;
  int pairs = 0;   // Letters with both corners on one boundary.
  int shared = 0;  // Corners of the other letters.
  int boundaries = 0;
  int lone_corners = 0;
  int longest_boundary = 0;
  float moves = 0;

  int lives() const { return 3 * isolated + 2 * ones + twos + pairs + shared; }

  void add(const Counts& other) {
    isolated += other.isolated, ones += other.ones, twos += other.twos, pairs += other.pairs;
    shared += other.shared, boundaries += other.boundaries, lone_corners += other.lone_corners;
    longest_boundary = std::max(longest_boundary, other.longest_boundary);
    moves += other.moves;
  }
};

// Removes the first region from `land`.
Counts count_region(CodeView& land) {
  Counts region{.isolated = static_cast<Mark>(land[0]) - 1};
  int corners = region.isolated > 0;
  int cuts = corners;
  float enclosures = static_cast<float>(region.isolated + 1) / 2;
  const char* at = land.data() + 1;
  while (*at != kRegionEnd) {
    int length = 0;
    std::uint64_t letters = 0;
    for (at += *at == kBoundaryEnd; *at != kBoundaryEnd && *at != kRegionEnd; ++at) {
      const auto mark = static_cast<Mark>(*at);
      const std::uint64_t letter = std::uint64_t{is_letter(mark)} << mark % 64;
      const bool closes_pair = letters & letter;
      letters |= letter;
      cuts += length++;
      region.ones += mark == kOne;
      region.twos += mark == kTwo;
      region.pairs += closes_pair;
      region.shared += is_letter(mark) - 2 * closes_pair;
    }
    corners += length;
    enclosures = std::min(kMostMoves, 2 * enclosures);
    ++region.boundaries;
    region.lone_corners += length == 1;
    region.longest_boundary = std::max(region.longest_boundary, length);
  }
  land.remove_prefix(at + 1 - land.data());
  region.moves = static_cast<float>(cuts) * enclosures + static_cast<float>(corners * corners) / 4;
  return region;
}

}  // namespace

CostFeatures cost_features(CodeView land) {
  Counts all, largest, second;
  int regions = 0;
  int squared_lives = 0;
  for (; land[0] != kLandEnd; ++regions) {
    Counts region = count_region(land);
    all.add(region);
    squared_lives += region.lives() * region.lives();
    if (region.lives() > largest.lives()) std::swap(region, largest);
    if (region.lives() > second.lives()) second = region;
  }
  const auto count = [](int n) { return static_cast<float>(n); };
  const auto log = [](int n) { return rough_log2(static_cast<float>(n + 1)); };
  const int lives = all.lives() - all.shared / 2;
  const int cycles = all.shared / 2 - regions + 1;
  // Outcomes recur with every sixth spot, and a loss costs more to prove than a win.
  const int phase = all.isolated % 6;
  return {1,
          rough_log2(all.moves),
          count(lives),
          log(lives),
          log(squared_lives),
          count(regions),
          count(cycles),
          log(all.isolated),
          count(all.ones),
          count(all.twos),
          count(all.pairs),
          count(all.boundaries),
          count(all.lone_corners),
          count(all.longest_boundary),
          log(largest.lives()),
          log(largest.isolated),
          count(largest.boundaries),
          count(largest.shared),
          count(largest.longest_boundary),
          count(largest.ones),
          count(largest.pairs),
          rough_log2(largest.moves),
          log(second.lives()),
          log(second.isolated),
          count(second.boundaries),
          rough_log2(second.moves + 1),
          count(lives % 2),
          count(phase == 1),
          count(phase == 2),
          count(phase == 3),
          count(phase == 4),
          count(phase == 5)};
}

const CostModel& CostModel::fitted_for(Rules rules) {
  static constexpr CostModel kNormal(kNormalWeights), kMisere(kMisereWeights);
  return last_mover_wins(rules) ? kNormal : kMisere;
}

float CostModel::operator()(CodeView land) const {
  const CostFeatures features = cost_features(land);
  std::array<float, kCostUnits> units{};
  float log_cost = 0;
  for (int i = 0; i < kCostFeatures; ++i) {
    log_cost += linear_[i] * features[i];
    for (int unit = 0; unit < kCostUnits; ++unit) units[unit] += hidden_[i][unit] * features[i];
  }
  for (int unit = 0; unit < kCostUnits; ++unit) {
    log_cost += output_[unit] * std::max(units[unit], 0.0f);
  }
  return rough_exp2(std::clamp(log_cost, kLeastLogCost, kMostLogCost));
}

}  // namespace sprouts
