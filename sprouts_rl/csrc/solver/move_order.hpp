// The history heuristic (Schaeffer, 1989): the kinds of move that have often won are tried first.
// An expansion ends at the first child that is known to be lost, so the others are never drawn.
#pragma once

#include <cstdint>
#include <vector>

#include "game/moves.hpp"

namespace sprouts {

class MoveOrder {
 public:
  static constexpr double kMostMoves = 2000;  // More than these are taken as they come.

  // Like MoveSpace::for_each, but `visit(move, index)` also gets the move's place in that order.
  // A move at which it stops counts as a success.
  template <class Visit>
  bool for_each(const MoveSpace& moves, Visit visit) {
    if (moves.count() > kMostMoves) {
      return moves.for_each(
          [&, index = std::size_t{0}](const Move& move) mutable { return visit(move, index++); });
    }
    rank(moves);
    for (const Ranked& ranked : ranked_) {
      Tally& tally = tallies_[ranked.kind];
      const bool goes_on = visit(listed_[ranked.index], ranked.index);
      tally.tries += 1;
      tally.successes += !goes_on;
      if (!goes_on) return false;
    }
    return true;
  }

 private:
  struct Tally {
    float tries = 2;  // A kind that was never tried is given one chance in ten.
    float successes = 0.2f;
  };
  struct Ranked {
    float success_rate;
    std::uint16_t kind;
    std::uint16_t index;
  };

  void rank(const MoveSpace& moves);

  std::vector<Tally> tallies_;  // By kind.
  std::vector<Move> listed_;
  std::vector<Ranked> ranked_;
};

}  // namespace sprouts
