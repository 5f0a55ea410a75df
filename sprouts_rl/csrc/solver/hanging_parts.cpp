#include "solver/hanging_parts.hpp"

#include <algorithm>

namespace sprouts {
namespace {

constexpr int kUnvisited = -1;
constexpr std::size_t kMostCycles = 64;

constexpr std::uint64_t places_between(int begin, int end) {
  return (std::uint64_t{1} << end) - (std::uint64_t{1} << begin);
}

}  // namespace

const std::vector<HangingPart>& PartFinder::find(const Diagram& diagram, PartLimits limits) {
  parts_.clear();
  if (diagram.regions < 2 || diagram.regions > kMostRegions) return parts_;
  diagram_ = &diagram;
  links_.index(diagram);
  tree_.clear();
  back_edges_.clear();
  std::fill_n(place_of_.begin(), diagram.regions, kUnvisited);
  // A canonical land begins with its largest region.
  grow(0, kNoCorner);
  if (back_edges_.size() <= kMostCycles) collect(0, limits);
  return parts_;
}

int PartFinder::half_lives_of(int region) const {
  int half_lives = 6 * diagram_->isolated[region];
  for (int c = diagram_->region_begin(region); c < diagram_->region_end(region); ++c) {
    half_lives += diagram_->mark[c] == kOne ? 4 : diagram_->mark[c] == kTwo ? 2 : 1;
  }
  return half_lives;
}

void PartFinder::grow(int region, int entry) {
  const int place = place_of_[region] = static_cast<int>(tree_.size());
  tree_.push_back({region, entry, 0, half_lives_of(region), 0});
  for (int c = diagram_->region_begin(region); c < diagram_->region_end(region); ++c) {
    if (c == entry || !links_.leads_out(c)) continue;
    const int across = links_.region_at(links_.twin[c]);
    if (place_of_[across] == kUnvisited) {
      grow(across, links_.twin[c]);
      tree_[place].half_lives += tree_[place_of_[across]].half_lives;
      tree_[place].cycles ^= tree_[place_of_[across]].cycles;
    } else if (place_of_[across] < place) {
      // It enters the labels at its lower end, and cancels out at its upper end.
      const std::uint64_t cycle = std::uint64_t{1} << back_edges_.size() % kMostCycles;
      back_edges_.push_back(c);
      tree_[place].cycles ^= cycle;
      tree_[place_of_[across]].cycles ^= cycle;
    }
  }
  tree_[place].end = static_cast<int>(tree_.size());
}

// Looks below this place.
void PartFinder::collect(int place, PartLimits limits) {
  for (int top = place + 1; top < tree_[place].end; top = tree_[top].end) {
    for (int at = top;;) {
      const Vertex& vertex = tree_[at];
      const std::uint64_t subtree = places_between(at, vertex.end);
      if (vertex.cycles == 0 && vertex.half_lives + 1 <= 2 * limits.on_one_letter) {
        parts_.push_back({subtree, {vertex.entry, kNoCorner}});
        break;
      }
      const auto fits = [&](int half_lives) { return half_lives + 2 <= 2 * limits.on_two_letters; };
      if (std::has_single_bit(vertex.cycles) && fits(vertex.half_lives)) {
        parts_.push_back({subtree, {vertex.entry, back_edges_[std::countr_zero(vertex.cycles)]}});
        break;
      }
      int lower = vertex.cycles == 0 ? at : vertex.end - 1;
      while (lower > at && !(tree_[lower].cycles == vertex.cycles &&
                             fits(vertex.half_lives - tree_[lower].half_lives))) {
        --lower;
      }
      if (lower == at) {
        collect(at, limits);
        break;
      }
      parts_.push_back({subtree ^ places_between(lower, tree_[lower].end),
                        {vertex.entry, links_.twin[tree_[lower].entry]}});
      at = lower;
    }
  }
}

}  // namespace sprouts
