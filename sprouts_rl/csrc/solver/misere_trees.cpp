#include "solver/misere_trees.hpp"

#include <algorithm>

namespace sprouts {

MisereTrees::MisereTrees() : ids_{by_options_.intern({})} {}

std::vector<Tree> MisereTrees::options(Tree tree) const {
  std::vector<Tree> options = ids_of(by_options_.key(ids_[tree / 2]));
  if (counter_of(tree) == 0) return options;
  for (Tree& option : options) option ^= 1;
  std::ranges::sort(options);
  options.push_back(without_counter(tree));
  return options;
}

bool MisereTrees::mover_wins(Tree tree) const {
  return counter_of(tree) ? record(tree).wins_with_counter : record(tree).wins;
}

bool MisereTrees::has_option(Tree tree, Tree option) const {
  return std::ranges::binary_search(options(tree), option);
}

// Conway's rule: extra options change nothing if each can be answered by a move to the simpler
// game. For the empty game there is a proviso: the mover must still win.
bool MisereTrees::simplifies_to(const std::vector<Tree>& given, Tree simpler) const {
  const std::vector<Tree> kept = options(simpler);
  const auto harmless = [&](Tree option) {
    return std::ranges::binary_search(kept, option) || has_option(option, simpler);
  };
  if (!std::ranges::includes(given, kept) || !std::ranges::all_of(given, harmless)) return false;
  return !kept.empty() ||
         std::ranges::any_of(given, [&](Tree option) { return !mover_wins(option); });
}

Tree MisereTrees::make(std::vector<Tree> given, Origin origin) {
  std::ranges::sort(given);
  given.erase(std::unique(given.begin(), given.end()), given.end());
  if (const Id known = by_options_.find(as_key(given))) return by_options_[known].tree;

  const Tree greatest = given.back();
  if (counter_of(greatest) == 0 && given == options(greatest + 1)) return greatest + 1;
  for (const Tree simpler : options(greatest)) {
    if (simplifies_to(given, simpler)) return simpler;
  }

  Record made{static_cast<Tree>(2 * ids_.size()), origin, 0, 0, false, false};
  for (const Tree option : given) {
    made.height = static_cast<std::uint8_t>(std::max<int>(made.height, height(option) + 1));
    made.shape += static_cast<std::uint32_t>(chain(0, shape(option)));
    made.wins |= !mover_wins(option);
    made.wins_with_counter |= !mover_wins(option ^ 1);
  }
  made.wins_with_counter |= !made.wins;
  ids_.push_back(by_options_.intern(as_key(given)));
  by_options_[ids_.back()] = made;
  return made.tree;
}

Tree MisereTrees::add(Tree a, Tree b) {
  const std::uint32_t counter = counter_of(a ^ b);
  const std::vector<Tree> pair{without_counter(std::min(a, b)), without_counter(std::max(a, b))};
  if (pair[0] == kEmptyTree) return pair[1] ^ counter;
  if (const Id known = sums_.find(as_key(pair))) return sums_[known].tree ^ counter;

  std::vector<Tree> moves;
  for (const Tree option : options(pair[0])) moves.push_back(add(option, pair[1]));
  for (const Tree option : options(pair[1])) moves.push_back(add(pair[0], option));
  const Tree sum = make(std::move(moves), {kNoId, pair[0], pair[1]});
  sums_[sums_.intern(as_key(pair))].tree = sum;
  return sum ^ counter;
}

}  // namespace sprouts
