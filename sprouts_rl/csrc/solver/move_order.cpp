#include "solver/move_order.hpp"

#include <algorithm>

namespace sprouts {
namespace {

// Tells the kind of a move from its two ends, the size of its region, and for a cut the size of the
// smaller side.
class MoveKinds {
 public:
  static constexpr int kSizes = 8;
  static constexpr int kEnds = 6;
  static constexpr int kCount = (kSizes + 1) * kEnds * kEnds * 2 * kSizes;

  explicit MoveKinds(const MoveSpace& moves) : diagram_(moves.diagram()), links_(moves.links()) {
    lives_before_[0] = 0;
    for (int c = 0; c < diagram_.corners; ++c) {
      const bool closes_pair = !links_.leads_out(c) && links_.twin[c] > c;
      const int lives = diagram_.mark[c] == kOne ? 2 : !closes_pair;
      lives_before_[c + 1] = static_cast<std::int16_t>(lives_before_[c] + lives);
    }
  }

  int operator()(const Move& move) const {
    const int from = end_kind(move.from);
    const int to = end_kind(move.to);
    int kind = move.cuts ? 1 + size_class(smaller_side(move)) : 0;
    kind = (kind * kEnds + std::min(from, to)) * kEnds + std::max(from, to);
    return (2 * kind + move.is_loop()) * kSizes + size_class(lives_in(move.region));
  }

 private:
  static int size_class(int lives) { return lives <= 4 ? lives : lives <= 6 ? 5 : 6 + (lives > 9); }

  int lives_between(int begin, int end) const { return lives_before_[end] - lives_before_[begin]; }

  int lives_in(int region) const {
    return 3 * diagram_.isolated[region] +
           lives_between(diagram_.region_begin(region), diagram_.region_end(region));
  }

  // 0, 1, 2, a small letter, or a capital that leads to a region of two lives or of more.
  int end_kind(int corner) const {
    if (corner == kIsolated) return 0;
    if (!is_letter(diagram_.mark[corner])) return diagram_.mark[corner];
    if (!links_.leads_out(corner)) return 3;
    return 4 + (lives_in(links_.region_at(links_.twin[corner])) > 2);
  }

  int smaller_side(const Move& move) const {
    int inside = 3 * move.isolated_inside;
    if (!move.is_loop()) inside += lives_between(move.from + 1, move.to);
    const int first = diagram_.first_boundary[move.region];
    for (int b = first; b < diagram_.first_boundary[move.region + 1]; ++b) {
      if (!move.inside[b - first]) continue;
      inside += lives_between(diagram_.first_corner[b], diagram_.first_corner[b + 1]);
    }
    int at_ends = move.from == kIsolated ? 3 : 2;
    if (!move.is_loop()) {
      at_ends += (diagram_.mark[move.from] == kOne) + (diagram_.mark[move.to] == kOne);
    }
    return std::max(0, std::min(inside, lives_in(move.region) - at_ends - inside));
  }

  const Diagram& diagram_;
  const Links& links_;
  PerCorner<std::int16_t> lives_before_;
};

}  // namespace

void MoveOrder::rank(const MoveSpace& moves) {
  const MoveKinds kind_of(moves);
  tallies_.resize(MoveKinds::kCount);
  listed_.clear();
  ranked_.clear();
  moves.for_each([&](const Move& move) {
    const auto kind = static_cast<std::uint16_t>(kind_of(move));
    Tally& tally = tallies_[kind];
    // Past this, a float could no longer count by ones.
    if (tally.tries > 1e6f) tally = {tally.tries / 2, tally.successes / 2};
    ranked_.push_back(
        {tally.successes / tally.tries, kind, static_cast<std::uint16_t>(listed_.size())});
    listed_.push_back(move);
    return true;
  });
  std::ranges::sort(ranked_, [](const Ranked& a, const Ranked& b) {
    return a.success_rate != b.success_rate ? a.success_rate > b.success_rate : a.index < b.index;
  });
}

}  // namespace sprouts
