// Replaces the hanging parts of a land by the least parts that play in the same way, so that many
// lands become one. sprouts_rl/solver/equal_parts.py derives the table of such parts.
#pragma once

#include <optional>

#include "game/canonical.hpp"
#include "solver/hanging_parts.hpp"
#include "support/table.hpp"

namespace sprouts {

class Simplifier {
 public:
  // Only normal and misere play have a table. Under other rules nothing is ever replaced.
  explicit Simplifier(Rules rules);

  // A land beside a nim heap, which in misere play is 0 or 1.
  struct Simpler {
    CodeView land;  // It lasts until the next call.
    int heap;
  };
  // Nothing if every part is the least already.
  std::optional<Simpler> operator()(CodeView land);

 private:
  struct Catalogue;
  static const Catalogue& catalogue_of(Rules rules);

  bool replace_parts(int& heap);
  void spell(const HangingPart& part);
  Id look_up(const HangingPart& part);
  void write_in_place_of(const HangingPart& part, CodeView least, Mark& unused_letter);

  Rules rules_;
  const Catalogue& catalogue_;
  PartFinder finder_;
  Table<Id> by_spelling_;  // Entries of the catalogue. It saves making each part canonical.
  std::string spelling_;
  Diagram land_, rewritten_, part_, reduced_;
  Canonicaliser canonicalise_;
  Code simpler_;
};

}  // namespace sprouts
