#include "drawing/snapping.hpp"

#include "drawing/contact.hpp"
#include "drawing/steadying.hpp"

namespace sprouts::drawing {
namespace {

Refusable<int> snap_to_spot(const Drawing& drawing, const Polyline& stroke, double reach,
                            const std::string& verb) {
  const int node = nearest_of(drawing.spots, stroke[0]);
  if (distance(drawing.spots[node], stroke[0]) > reach) {
    return Refusal{"the curve must " + verb + " at a spot", "no-spot", stroke[0]};
  }
  if (drawing.game.lives()[node] == 0) {
    return Refusal{"spot " + std::to_string(node + 1) + " is dead: it has no lives left",
                   "dead-spot", drawing.spots[node]};
  }
  return node;
}

Refusable<int> snap_to_arm(const Drawing& drawing, const Polyline& stroke, double reach,
                           const std::string& verb) {
  const std::vector<Point> nodes = drawing.nodes();
  const int first_tip = drawing.spot_count();
  const int tip = first_tip + nearest_of(std::span(nodes).subspan(first_tip), stroke[0]);
  const int centre = nearest_of(drawing.spots, stroke[0]);
  const double to_centre = distance(nodes[centre], stroke[0]);
  if (distance(nodes[tip], stroke[0]) <= std::min(reach, to_centre)) return tip;
  if (to_centre > reach) {
    return Refusal{"the curve must " + verb + " at a free arm", "no-spot", stroke[0]};
  }
  const int free_arms = drawing.game.lives()[centre];
  if (free_arms == 0) {
    return Refusal{"cross " + std::to_string(centre + 1) + " is dead: it has no free arm",
                   "dead-spot", nodes[centre]};
  }
  // It began near the centre, so the way that it leaves tells the arm.
  const Polyline rest =
      after_leaving(evenly_spaced(stroke, reach / 4), nodes[centre], drawing.arm_length());
  const int own = drawing.opening(drawing.arms.lower_bound({centre + 1, 0})->first).node;
  return own +
         nearest_of(std::span(nodes).subspan(own, free_arms), rest.empty() ? stroke[0] : rest[0]);
}

}  // namespace

Refusable<EndNodes> end_nodes(const Drawing& drawing, const Polyline& stroke, double reach) {
  const auto snap = drawing.has_crosses() ? snap_to_arm : snap_to_spot;
  const Refusable<int> start = snap(drawing, stroke, reach, "begin");
  if (!start) return start.error();
  const Refusable<int> end = snap(drawing, reversed(stroke), reach, "end");
  if (!end) return end.error();
  if (*start != *end || (!drawing.has_crosses() && drawing.game.lives()[*start] >= 2)) {
    return EndNodes{*start, *end};
  }
  const Point place = drawing.nodes()[*start];
  if (std::ranges::all_of(stroke, [&](Point point) { return distance(point, place) <= reach; })) {
    return too_short(stroke[0]);
  }
  if (drawing.has_crosses()) return Refusal{"a curve joins two different arms", "loop", place};
  return Refusal{"a loop needs two lives, and spot " + std::to_string(*start + 1) + " has one",
                 "loop", place};
}

}  // namespace sprouts::drawing
