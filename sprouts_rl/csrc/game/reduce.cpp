#include "game/reduce.hpp"

#include <utility>

namespace sprouts {
namespace {

// Up to this many lives, it cannot matter how a region's spots are arranged.
constexpr int kSmallRegionLives = 3;

class Reducer {
 public:
  Reducer(const Diagram& raw, Rules rules, Diagram& out)
      : raw_(raw), out_(out), rules_(rules), pairs_are_ones_(pair_plays_like_one(rules)) {}

  void run() {
    out_.clear();
    count_lives();
    for (int region = 0; region < raw_.regions; ++region) {
      if (lives_[region] < 2) continue;
      if (const int across = other_face_of_ring(region); across != kNoRegion) {
        if (across > region) write_spare_lives(2);
      } else if (lives_[region] <= kSmallRegionLives && rules_ != Rules::kBrussels) {
        write_small_region(region);
      } else {
        for (int b = raw_.first_boundary[region]; b < raw_.first_boundary[region + 1]; ++b) {
          write_boundary(b);
        }
      }
      out_.close_region(raw_.isolated[region]);
    }
  }

 private:
  // `22` plays like `1` only if a loop on the `1` leaves a live spot on both its sides.
  static bool pair_plays_like_one(Rules rules) {
    return rules == Rules::kNormal || rules == Rules::kMisere;
  }

  void count_lives() {
    for (int corner = 0; corner < raw_.corners; ++corner) {
      use_[raw_.mark[corner]] = {kNoRegion, kNoRegion, 0};
    }
    for (std::int16_t region = 0; region < raw_.regions; ++region) {
      const int begin = raw_.region_begin(region);
      const int end = raw_.region_end(region);
      int lives = 3 * raw_.isolated[region];
      for (int corner = begin; corner < end; ++corner) {
        const Mark mark = raw_.mark[corner];
        LetterUse& use = use_[mark];
        use.earlier_region = std::exchange(use.region, region);
        ++use.live_corners;
        lives += is_letter(mark) ? !use.in_one_region() : 1 + (mark == kOne);
      }
      lives_[region] = static_cast<std::int16_t>(lives);
      if (lives >= 2) continue;
      for (int corner = begin; corner < end; ++corner) --use_[raw_.mark[corner]].live_corners;
    }
  }

  // The land `AB|AB` has one move left, like `22`.
  int other_face_of_ring(int region) const {
    const int begin = raw_.region_begin(region);
    if (lives_[region] != 2 || raw_.region_end(region) - begin != 2) return kNoRegion;
    const auto across = [&](Mark mark) {
      if (!is_letter(mark) || use_[mark].live_corners != 2) return kNoRegion;
      return use_[mark].region + use_[mark].earlier_region - region;
    };
    const int other = across(raw_.mark[begin]);
    return other != kNoRegion && other == across(raw_.mark[begin + 1]) && lives_[other] == 2
               ? other
               : kNoRegion;
  }

  void write_small_region(int region) {
    int spare_lives = lives_[region] - 3 * raw_.isolated[region];
    for (int corner = raw_.region_begin(region); corner < raw_.region_end(region); ++corner) {
      const Mark mark = raw_.mark[corner];
      const bool shared =
          is_letter(mark) && use_[mark].live_corners == 2 && !use_[mark].in_one_region();
      if (!shared && mark != kOne) continue;
      out_.add_corner(mark);
      spare_lives -= shared ? 1 : 2;
    }
    write_spare_lives(spare_lives);
  }

  // Ends a small region with the lives that it shares with no other.
  void write_spare_lives(int spare_lives) {
    if (spare_lives >= 2 && pairs_are_ones_) {
      out_.add_corner(kOne);
      spare_lives -= 2;
    }
    while (spare_lives-- > 0) out_.add_corner(kTwo);
    out_.close_boundary();
  }

  void write_boundary(int boundary) {
    const int begin = out_.corners;
    for (int c = raw_.first_corner[boundary]; c < raw_.first_corner[boundary + 1]; ++c) {
      const Mark mark = raw_.mark[c];
      if (is_letter(mark) && out_.corners > begin && out_.mark[out_.corners - 1] == mark) {
        out_.mark[out_.corners - 1] = kTwo;
      } else {
        out_.add_corner(is_letter(mark) && use_[mark].live_corners == 1 ? kTwo : mark);
      }
    }
    Mark& first = out_.mark[begin];
    if (out_.corners - begin >= 2 && is_letter(first) && first == out_.mark[out_.corners - 1]) {
      first = kTwo;
      --out_.corners;
    }
    if (pairs_are_ones_ && out_.corners - begin == 2 && first == kTwo &&
        out_.mark[begin + 1] == kTwo) {
      first = kOne;
      --out_.corners;
    }
    out_.close_boundary();
  }

  struct LetterUse {
    std::int16_t region;  // Where it was last met.
    std::int16_t earlier_region;
    std::uint8_t live_corners;
    bool in_one_region() const { return region == earlier_region; }
  };

  const Diagram& raw_;
  Diagram& out_;
  Rules rules_;
  bool pairs_are_ones_;
  std::array<LetterUse, kMarkCount> use_;
  PerCorner<std::int16_t> lives_;
};

}  // namespace

void reduce(const Diagram& raw, Rules rules, Diagram& reduced) {
  Reducer(raw, rules, reduced).run();
}

}  // namespace sprouts
