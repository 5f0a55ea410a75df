#include "game/moves.hpp"

#include <algorithm>
#include <cmath>

#include "game/draw.hpp"
#include "game/reduce.hpp"

namespace sprouts {
namespace {

// Tries to match the branch that hangs from one boundary with that of another, corner by corner
// as written. Canonical codes write equal branches alike.
class BranchMatcher {
 public:
  BranchMatcher(const Diagram& diagram, const Links& links, int root_region)
      : diagram_(diagram), links_(links), root_region_(root_region) {
    std::fill_n(image_.begin(), diagram.boundaries, std::int16_t{kNoBoundary});
  }

  bool match(int a, int b) {
    if (image_[a] != kNoBoundary || image_[b] != kNoBoundary) return image_[a] == b;
    if (a == b || diagram_.length(a) != diagram_.length(b)) return false;
    image_[a] = static_cast<std::int16_t>(b);
    image_[b] = static_cast<std::int16_t>(a);
    for (int i = 0; i < diagram_.length(a); ++i) {
      if (!match_corners(diagram_.first_corner[a] + i, diagram_.first_corner[b] + i)) return false;
    }
    return match_regions(links_.region_of[a], links_.region_of[b], a, b);
  }

 private:
  bool match_corners(int a, int b) {
    const int twin_a = links_.twin[a];
    const int twin_b = links_.twin[b];
    if (twin_a == kNoCorner || twin_b == kNoCorner) return diagram_.mark[a] == diagram_.mark[b];
    const int across_a = links_.boundary_of[twin_a];
    const int across_b = links_.boundary_of[twin_b];
    return twin_a - diagram_.first_corner[across_a] == twin_b - diagram_.first_corner[across_b] &&
           match(across_a, across_b);
  }

  bool match_regions(int a, int b, int boundary_a, int boundary_b) {
    if (a == root_region_ || b == root_region_) return a == b;
    const int first_a = diagram_.first_boundary[a];
    const int first_b = diagram_.first_boundary[b];
    const int count = diagram_.first_boundary[a + 1] - first_a;
    if (count != diagram_.first_boundary[b + 1] - first_b ||
        diagram_.isolated[a] != diagram_.isolated[b] ||
        boundary_a - first_a != boundary_b - first_b) {
      return false;
    }
    for (int i = 0; i < count; ++i) {
      if (!match(first_a + i, first_b + i)) return false;
    }
    return true;
  }

  const Diagram& diagram_;
  const Links& links_;
  int root_region_;
  PerCorner<std::int16_t> image_;  // By boundary.
};

}  // namespace

void MoveSpace::reset(CodeView code) {
  decode(code, diagram_);
  list_families();
}

void MoveSpace::reset(const Diagram& diagram) {
  diagram_ = diagram;
  list_families();
}

void MoveSpace::list_families() {
  links_.index(diagram_);
  find_swaps();
  groups_.clear();
  first_group_.assign(1, 0);
  families_.clear();
  count_ = 0;
  for (int region = 0; region < diagram_.regions; ++region) {
    group_boundaries(region);
    const int isolated = diagram_.isolated[region];
    if (isolated >= 1) add_cuts(region, nullptr);
    if (isolated >= 2) add_joins(region, kNoBoundary, kNoBoundary);
    for (int g = first_group_[region]; g < first_group_[region + 1]; ++g) {
      const Group& group = groups_[g];
      add_cuts(region, &group);
      if (isolated >= 1) add_joins(region, group.first, kNoBoundary);
      if (group.size >= 2) add_joins(region, group.first, group.first + 1);
      for (int other = g + 1; other < first_group_[region + 1]; ++other) {
        add_joins(region, group.first, groups_[other].first);
      }
    }
  }
}

// Two letters can trade places if each of their boundaries looks the same with them exchanged.
void MoveSpace::find_swaps() {
  const auto is_symmetric = [&](int boundary) {
    const int region = links_.region_of[boundary];
    const bool alone = diagram_.region_end(region) - diagram_.region_begin(region) == 3;
    return diagram_.length(boundary) == 2 || (diagram_.length(boundary) == 3 && alone);
  };
  std::fill_n(swaps_with_.begin(), diagram_.corners, std::int16_t{kNoCorner});
  for (std::int16_t second = 0; second < diagram_.corners; ++second) {
    const int twin = links_.twin[second];
    if (twin < second || !links_.leads_out(second)) continue;
    const int boundary = links_.boundary_of[second];
    if (!is_symmetric(boundary) || !is_symmetric(links_.boundary_of[twin])) continue;
    for (std::int16_t first = diagram_.first_corner[boundary]; first < second; ++first) {
      if (links_.twin[first] != kNoCorner &&
          links_.boundary_of[links_.twin[first]] == links_.boundary_of[twin]) {
        swaps_with_[second] = first;
        swaps_with_[twin] = links_.twin[first];
      }
    }
  }
}

bool MoveSpace::is_repeat(int from, int to) const {
  const auto can_swap = [&](int end, int other_end) {
    return end != kIsolated && swaps_with_[end] != kNoCorner && swaps_with_[end] != other_end;
  };
  return can_swap(from, to) || can_swap(to, from);
}

void MoveSpace::group_boundaries(int region) {
  const int first = diagram_.first_boundary[region];
  for (int b = first; b < diagram_.first_boundary[region + 1]; ++b) {
    if (b > first && interchangeable(b - 1, b)) {
      ++groups_.back().size;
    } else {
      groups_.push_back({b, 1});
    }
  }
  first_group_.push_back(static_cast<int>(groups_.size()));
}

bool MoveSpace::interchangeable(int first, int second) const {
  return diagram_.length(first) == diagram_.length(second) &&
         BranchMatcher(diagram_, links_, links_.region_of[first]).match(first, second);
}

// The cuts on the first boundary of `group`, or without one, the loops on an isolated spot.
void MoveSpace::add_cuts(int region, const Group* group) {
  double enclosures = diagram_.isolated[region] + (group != nullptr);
  for (int g = first_group_[region]; g < first_group_[region + 1]; ++g) {
    enclosures *= groups_[g].size + (&groups_[g] != group);
  }
  // Where both sides of the curve look alike, the second half of the enclosures repeats the first.
  const double halved = std::ceil(enclosures / 2);
  if (group == nullptr) return add_family(region, kIsolated, kIsolated, true, halved);
  const int length = diagram_.length(group->first);
  const int end = diagram_.first_corner[group->first + 1];
  for (int from = diagram_.first_corner[group->first]; from < end; ++from) {
    if (diagram_.mark[from] == kOne) {
      add_family(region, from, from, true, length == 1 ? halved : enclosures);
    }
    for (int to = from + 1; to < end; ++to) {
      if (links_.twin[from] != to) {
        add_family(region, from, to, true, length == 2 ? halved : enclosures);
      }
    }
  }
}

void MoveSpace::add_joins(int region, int first_boundary, int second_boundary) {
  const auto begin = [&](int b) { return b == kNoBoundary ? kIsolated : diagram_.first_corner[b]; };
  const auto end = [&](int b) { return begin(b) + (b == kNoBoundary ? 1 : diagram_.length(b)); };
  for (int from = begin(first_boundary); from < end(first_boundary); ++from) {
    for (int to = begin(second_boundary); to < end(second_boundary); ++to) {
      add_family(region, from, to, false, 1);
    }
  }
}

void MoveSpace::add_family(int region, int from, int to, bool cuts, double size) {
  if (is_repeat(from, to)) return;
  families_.push_back({static_cast<std::int16_t>(region), static_cast<std::int16_t>(from),
                       static_cast<std::int16_t>(to), cuts, size});
  count_ += size;
}

// `choose(n)` says how many of n - 1 interchangeable things go inside.
template <class Choose>
Move MoveSpace::enclose(const Family& family, Choose choose) const {
  Move move{family.region, family.from, family.to, family.cuts, 0, {}};
  if (!family.cuts) return move;
  const bool on_isolated = family.from == kIsolated;
  const int own_boundary = on_isolated ? kNoBoundary : links_.boundary_of[family.from];
  move.isolated_inside =
      static_cast<std::uint8_t>(choose(diagram_.isolated[family.region] + !on_isolated));
  for (int g = first_group_[family.region]; g < first_group_[family.region + 1]; ++g) {
    const int own = groups_[g].first == own_boundary;
    const int first = groups_[g].first + own - diagram_.first_boundary[family.region];
    for (int i = choose(groups_[g].size - own + 1); i > 0; --i) move.inside[first + i - 1] = true;
  }
  return move;
}

Move MoveSpace::member(const Family& family, std::uint64_t index) const {
  return enclose(family, [&](int options) {
    if (index == 0) return 0;
    const auto digit = static_cast<int>(index % options);
    index /= options;
    return digit;
  });
}

Move MoveSpace::at(std::uint64_t index) const {
  const Family* family = families_.data();
  for (; static_cast<double>(index) >= family->size; ++family) {
    index -= static_cast<std::uint64_t>(family->size);
  }
  return member(*family, index);
}

Move MoveSpace::sample(Random& random) const {
  double remaining = random.uniform() * count_;
  const Family* family = families_.data();
  for (; family != &families_.back() && remaining >= family->size; ++family) {
    remaining -= family->size;
  }
  return enclose(*family, [&](int options) { return random.below(options); });
}

CodeView MoveSpace::child(const Move& move) {
  draw(diagram_, links_, rules_, move, drawn_);
  reduce(drawn_, rules_, reduced_);
  return canonicalise_(reduced_);
}

}  // namespace sprouts
