// Finds the hanging parts of a land: groups of regions that meet the rest at only one or two spots.
//
// Regions are the vertices of a graph, and the letters between them are its edges. A depth-first
// tree is grown from the largest region, and each tree edge is labelled with the set of other edges
// whose cycles pass through it. Then a subtree hangs by one letter if its label is empty, and by
// two if the label has one member. What lies between two tree edges with the same label hangs by
// those.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "game/diagram.hpp"

namespace sprouts {

inline constexpr int kPorts = 2;

// The most lives in a part, its ports included. Zero means that no such part is wanted.
struct PartLimits {
  int on_one_letter = 0;
  int on_two_letters = 0;
};

struct HangingPart {
  std::uint64_t regions = 0;                            // A set, by their places in the tree.
  std::array<int, kPorts> ports{kNoCorner, kNoCorner};  // Its own corners of those letters.
};

class PartFinder {
 public:
  // The largest parts within the limits, no two of which overlap. They last until the next call.
  const std::vector<HangingPart>& find(const Diagram& diagram, PartLimits limits);

  template <class Visit>
  void for_each_region(std::uint64_t regions, Visit visit) const {
    for (; regions != 0; regions &= regions - 1) visit(tree_[std::countr_zero(regions)].region);
  }

 private:
  static constexpr int kMostRegions = 63;  // Larger diagrams are said to have no parts.

  struct Vertex {
    int region;
    int entry;             // Its corner of the edge from its parent.
    int end;               // The place after its subtree.
    int half_lives;        // Of its subtree. A letter counts half at each corner.
    std::uint64_t cycles;  // The label of the edge from its parent.
  };

  int half_lives_of(int region) const;
  void grow(int region, int entry);
  void collect(int place, PartLimits limits);

  const Diagram* diagram_ = nullptr;
  Links links_;
  std::vector<Vertex> tree_;  // In depth-first order.
  std::array<int, kMostRegions> place_of_;
  std::vector<int>
      back_edges_;  // The corner at the lower end of each edge that is not in the tree.
  std::vector<HangingPart> parts_;
};

}  // namespace sprouts
