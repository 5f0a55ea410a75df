// Games in misere simplest form: the "reduced canonical trees" of Lemoine and Viennot (arXiv
// 0908.4407). Games with the same tree can replace one another in any sum.
#pragma once

#include <cstdint>
#include <vector>

#include "support/table.hpp"

namespace sprouts {

// Twice an index, plus one if a single counter (*1) is added. Two such counters cancel, even in
// misere play. A tree is greater than all its options.
using Tree = std::uint32_t;
inline constexpr Tree kEmptyTree = 0;

constexpr Tree without_counter(Tree tree) { return tree & ~Tree{1}; }
constexpr std::uint32_t counter_of(Tree tree) { return tree & 1; }

class MisereTrees {
 public:
  // Where a tree was first met: as the caller's land, or else as a sum of two trees.
  struct Origin {
    Id land = kNoId;
    Tree first = kEmptyTree;
    Tree second = kEmptyTree;
  };

  MisereTrees();

  // The game with these options.
  Tree make(std::vector<Tree> options, Origin origin);
  Tree add(Tree a, Tree b);

  // Sorted.
  std::vector<Tree> options(Tree tree) const;
  // The moves in its longest game.
  int height(Tree tree) const { return record(tree).height + counter_of(tree); }
  // A hash of the game, which unlike its index does not depend on what was met first.
  std::uint32_t shape(Tree tree) const { return record(tree).shape + counter_of(tree); }
  Origin origin(Tree tree) const { return record(tree).origin; }
  bool mover_wins(Tree tree) const;

  std::size_t bytes() const {
    return by_options_.bytes() + sums_.bytes() + ids_.capacity() * sizeof(Id);
  }

 private:
  struct Record {
    Tree tree = kEmptyTree;
    Origin origin;
    std::uint32_t shape = 0;
    std::uint8_t height = 0;
    bool wins = true;
    bool wins_with_counter = false;
  };
  struct KnownSum {
    Tree tree;
  };

  const Record& record(Tree tree) const { return by_options_[ids_[tree / 2]]; }
  bool has_option(Tree tree, Tree option) const;
  bool simplifies_to(const std::vector<Tree>& options, Tree simpler) const;

  Table<Record> by_options_;
  std::vector<Id> ids_;  // By index.
  Table<KnownSum> sums_;
};

}  // namespace sprouts
