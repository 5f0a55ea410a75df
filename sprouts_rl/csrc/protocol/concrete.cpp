#include "protocol/concrete.hpp"

#include <algorithm>
#include <span>

namespace sprouts {
namespace {

// As a map lists them: in Brussels, only at free arms, of which every boundary has one.
std::vector<int> listed_spots(const MappedGame& numbered, std::span<const Corner> corners) {
  std::vector<int> spots;
  for (const Corner corner : corners) {
    if (numbered.game.rules() == Rules::kBrussels && corner.side == kClosedSide) continue;
    spots.push_back(numbered.names[corner.spot - 1]);
  }
  return spots;
}

}  // namespace

std::string json_map(const MappedGame& numbered) {
  return json_array(numbered.game.regions(), [&](const Region& region) {
    return json_array(region, [&](const Boundary& boundary) {
      return json_integers(listed_spots(numbered, boundary));
    });
  });
}

std::string json_move(const GameMove& move) {
  return JsonObject()
      .add("start", json_integers({move.start.spot, move.start.side}))
      .add("end", json_integers({move.end.spot, move.end.side}))
      .add("enclosed", json_integers(move.enclosed))
      .text();
}

void add_concrete_move(const MappedGame& numbered, const GameMove& move, JsonObject& answer) {
  const Game& game = numbered.game;
  const Place start = *game.locate(move.start);
  const Place end = *game.locate(move.end);
  const Region& region = game.regions()[start.region];
  const std::vector<bool> is_inside = *game.enclosure(move, start, end);
  std::vector<int> inside, outside, enclosed;
  for (int b = 0; b < std::ssize(region); ++b) {
    if (b != start.boundary && b != end.boundary) (is_inside[b] ? inside : outside).push_back(b);
    if (is_inside[b]) enclosed.push_back(std::ranges::min(listed_spots(numbered, region[b])));
  }
  std::ranges::sort(enclosed);

  const auto named = [&](Corner corner) {
    return Corner{numbered.names[corner.spot - 1], corner.side};
  };
  const auto json_place = [&](Place place) {
    const auto before = std::span(region[place.boundary]).first(place.index);
    return json_integers({place.boundary, static_cast<int>(listed_spots(numbered, before).size())});
  };
  answer.add("move", json_move({named(move.start), named(move.end), enclosed}));
  answer.add("curve", JsonObject()
                          .add("region", std::to_string(start.region))
                          .add("start", json_place(start))
                          .add("end", json_place(end))
                          .add("inside", json_integers(inside))
                          .add("outside", json_integers(outside))
                          .text());
}

}  // namespace sprouts
