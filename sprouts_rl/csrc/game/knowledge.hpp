#pragma once

#include <bit>
#include <cstdint>

namespace sprouts {

inline constexpr int kUnknown = -1;

// No land with a nimber near this is known. A proof that would need one gives up.
inline constexpr int kNimberLimit = 32;

// What is proved of a nimber. Whoever moves first loses a game beside a nim heap exactly when the
// heap is its nimber, so each proof of a win rules one value out.
struct Knowledge {
  std::uint32_t ruled_out = 0;

  static constexpr Knowledge exactly(int nimber) { return {~(std::uint32_t{1} << nimber)}; }

  constexpr bool rules_out(int nimber) const { return ruled_out >> nimber & 1; }
  constexpr void rule_out(int nimber) { ruled_out |= std::uint32_t{1} << nimber; }

  // With what another source knows. If the two disagree, nothing is left possible.
  constexpr Knowledge operator|(Knowledge other) const { return {ruled_out | other.ruled_out}; }
  constexpr bool is_contradictory() const { return ~ruled_out == 0; }

  // Takes another source's word, unless it contradicts what is known.
  constexpr void learn(Knowledge other) {
    if (!(*this | other).is_contradictory()) *this = *this | other;
  }

  // Whether it is known who wins beside this heap.
  constexpr bool settles(int heap) const { return rules_out(heap) || nimber() != kUnknown; }

  // Of the same game beside a heap.
  constexpr Knowledge plus(int heap) const {
    if (heap == 0) return *this;
    Knowledge sum;
    for (std::uint32_t left = ruled_out; left != 0; left &= left - 1) {
      sum.rule_out(std::countr_zero(left) ^ heap);
    }
    return sum;
  }

  constexpr int least_possible() const { return std::countr_one(ruled_out); }

  constexpr int nimber() const {
    return std::has_single_bit(~ruled_out) ? least_possible() : kUnknown;
  }
};

}  // namespace sprouts
