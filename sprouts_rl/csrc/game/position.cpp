#include "game/position.hpp"

#include "game/reduce.hpp"
#include "support/memory.hpp"
#include "support/table.hpp"

namespace sprouts {

Position start_position(int spots, Rules rules) {
  Diagram diagram;
  if (rules == Rules::kBrussels) diagram.add_crosses(spots);
  diagram.close_region(rules == Rules::kBrussels ? 0 : spots);
  return position_of(diagram, rules);
}

Position position_of(const Diagram& diagram, Rules rules) {
  Diagram reduced;
  reduce(diagram, rules, reduced);
  Canonicaliser canonicalise;
  return {rules, Code(canonicalise(reduced))};
}

Failure check_listable(const MoveSpace& moves) {
  if (moves.count() <= kMaxListedMoves) return {};
  return Error{"this position has too many moves to list (over " +
               std::to_string(static_cast<long>(kMaxListedMoves)) + ")"};
}

bool children_fit_in_memory(const MoveSpace& moves) {
  const Diagram& diagram = moves.diagram();
  const int code_bytes = diagram.corners + diagram.boundaries + 2 * diagram.regions;
  // The list grows by doubling, and each code is held twice.
  const double bytes = moves.count() * static_cast<double>(3 * sizeof(Child) + 2 * code_bytes);
  if (bytes < kWorkingBytes / 8) return true;
  return bytes < static_cast<double>(SIZE_MAX) && can_allocate(static_cast<std::size_t>(bytes));
}

std::vector<Child> distinct_children(MoveSpace& moves) {
  std::vector<Child> children;
  Table<char> seen;
  std::uint32_t index = 0;
  moves.for_each([&](const Move& move) {
    const CodeView code = moves.child(move);
    seen.intern(code);
    if (seen.size() > children.size()) children.push_back({Code(code), move, index});
    ++index;
    return true;
  });
  return children;
}

Code random_child(MoveSpace& moves, Random& random) {
  constexpr double kFewMoves = 2000;
  if (moves.count() > kFewMoves) return Code(moves.child(moves.sample(random)));
  std::vector<Child> children = distinct_children(moves);
  return std::move(children[random.below(children.size())].code);
}

}  // namespace sprouts
