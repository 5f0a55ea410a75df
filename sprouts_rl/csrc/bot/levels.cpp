#include "bot/levels.hpp"

#include <cmath>

namespace sprouts {
namespace {

constexpr std::size_t kMostConsidered = 500;

// The distinct children in random order, or a sample of them.
std::vector<Code> some_children(MoveSpace& moves, Random& random) {
  std::vector<Code> children;
  if (moves.count() <= kMostConsidered) {
    for (Child& child : distinct_children(moves)) children.push_back(std::move(child.code));
    random.shuffle(children);
  } else {
    while (children.size() < kMostConsidered) {
      children.emplace_back(moves.child(moves.sample(random)));
    }
  }
  return children;
}

}  // namespace

Result<Level> parse_level(std::string_view name) {
  std::string names;
  for (const Level& level : kLevels) {
    if (name == level.name) return level;
    names += (names.empty() ? "" : ", ") + std::string(level.name);
  }
  return Error{"unknown level '" + std::string(name.substr(0, 40)) + "': choose " + names};
}

Result<double> glances_for(double difficulty) {
  if (!(difficulty >= 0 && difficulty <= 1)) return Error{"a level's number is from 0 to 1"};
  const double place = difficulty * (kLevels.size() - 1);
  const double below = kLevels[static_cast<std::size_t>(place)].glances;
  const double above = kLevels[static_cast<std::size_t>(std::ceil(place))].glances;
  return below * std::pow(above / below, place - std::floor(place));
}

Code glance_at_moves(MoveSpace& moves, int glances, const Judge& seems_lost, Meter& meter,
                     Random& random) {
  const std::vector<Code> children = some_children(moves, random);
  MoveSpace reply_moves(moves.rules());
  const auto glances_survived = [&](const Code& child) {
    if (child.empty()) return last_mover_wins(moves.rules()) ? glances : -1;
    reply_moves.reset(child);
    const std::vector<Code> replies = some_children(reply_moves, random);
    int survived = 0;
    while (survived < glances && meter.running() &&
           !seems_lost(replies[random.below(replies.size())])) {
      ++survived;
    }
    return survived;
  };
  const Code* best = &children[0];
  int most_survived = -1;
  for (std::size_t i = 0; i < children.size() && most_survived < glances && meter.running(); ++i) {
    if (const int survived = glances_survived(children[i]); survived > most_survived) {
      best = &children[i];
      most_survived = survived;
    }
  }
  return *best;
}

}  // namespace sprouts
