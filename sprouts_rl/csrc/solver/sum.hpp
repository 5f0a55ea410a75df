#pragma once

#include <array>
#include <cstdint>
#include <tuple>
#include <vector>

#include "support/table.hpp"

namespace sprouts {

// Independent games beside a nim heap.
template <class Parts>
struct Sum {
  Parts parts{};
  std::uint32_t heap = 0;

  bool operator==(const Sum&) const = default;
  bool operator<(const Sum& other) const {
    return std::tie(parts, heap) < std::tie(other.parts, other.heap);
  }
};

// A move splits a land into three at most. Unused parts come last, and are kNoId.
inline constexpr int kMaxParts = 3;
using Option = Sum<std::array<Id, kMaxParts>>;

using NodeSum = Sum<std::vector<Id>>;

}  // namespace sprouts
