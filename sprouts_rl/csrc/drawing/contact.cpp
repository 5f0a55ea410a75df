#include "drawing/contact.hpp"

#include "drawing/segment_tree.hpp"

namespace sprouts::drawing {
namespace {

Refusal crosses_another(Point at) { return {"the curve crosses another", "crossing", at}; }

// As `meeting`, but a shared end counts too, unless it is one of the two that are allowed.
std::optional<Point> contact(Segment a, Segment b, std::optional<Point> allowed,
                             std::optional<Point> also_allowed) {
  for (const Point end : {a.tail, a.head}) {
    if ((end == b.tail || end == b.head) && end != allowed && end != also_allowed) return end;
  }
  return meeting(a, b);
}

Objection check_simple(const std::vector<Segment>& segments, const SegmentTree& tree) {
  const int last = static_cast<int>(segments.size()) - 1;
  std::optional<Point> at;
  for (int i = 0; i < last && !at; ++i) {
    tree.for_each_near(Box::around(segments[i]), [&](int j) {
      if (j <= i || at) return;
      const auto joint = j == i + 1 ? std::optional(segments[i].head) : std::nullopt;
      const bool closes = i == 0 && j == last && segments[i].tail == segments[j].head;
      at = contact(segments[i], segments[j], joint, closes ? segments[i].tail : joint);
    });
  }
  if (at) return Refusal{"the curve crosses itself", "crossing", *at};
  return {};
}

std::vector<Segment> outside_circle(const std::vector<Segment>& segments, Point centre,
                                    double radius) {
  std::vector<Segment> parts;
  for (const Segment segment : segments) {
    const auto [tail, head] = segment;
    if (segment.distance_to(centre) >= radius) {
      parts.push_back(segment);
      continue;
    }
    const Point forward = unit(head - tail);
    const double foot = dot(centre - tail, forward), aside = cross(centre - tail, forward);
    const double half_chord = std::sqrt(std::max(0.0, radius * radius - aside * aside));
    if (distance(tail, centre) > radius)
      parts.push_back({tail, tail + forward * (foot - half_chord)});
    if (distance(head, centre) > radius)
      parts.push_back({tail + forward * (foot + half_chord), head});
  }
  return parts;
}

Objection check_ink_clear(const Drawing& drawing, const std::vector<Segment>& stroke, double pen) {
  const SegmentTree tree(stroke);
  Objection objection;
  double least = pen;
  for (const Segment ink : drawing.ink()) {
    std::optional<Point> crossed;
    tree.for_each_near(Box::around(ink, pen), [&](int i) {
      if (!crossed) crossed = meeting(stroke[i], ink);
      const Segment part = stroke[i];
      for (const Point at :
           {part.tail, part.head, part.nearest(ink.tail), part.nearest(ink.head)}) {
        if (ink.distance_to(at) > least) continue;
        least = ink.distance_to(at);
        objection = Refusal{"the curve touches another", "touch", at};
      }
    });
    if (crossed) return crosses_another(*crossed);
  }
  return objection;
}

}  // namespace

Refusal too_short(Point at) { return {"the stroke is too short to be a curve", "too-short", at}; }

Objection check_on_sheet(const Drawing& drawing, const Polyline& line) {
  for (const Point point : line) {
    if (!(margin(point, drawing.size) > 0)) {
      return Refusal{"the curve leaves the sheet", "off-sheet", point};
    }
  }
  return {};
}

Objection check_spots_clear(const Drawing& drawing, const std::vector<Segment>& stroke,
                            const Polyline& excused, const std::vector<double>& radii) {
  const SegmentTree tree(stroke);
  for (int node = 0; node < drawing.spot_count(); ++node) {
    const Point spot = drawing.spots[node];
    bool is_hit = false;
    tree.for_each_near(Box::around(spot, radii[node]), [&](int i) {
      is_hit |= is_on(spot, stroke[i]) || stroke[i].distance_to(spot) < radii[node];
    });
    if (is_hit && std::ranges::count(excused, spot) == 0) {
      return Refusal{"the curve passes through spot " + std::to_string(node + 1), "through-spot",
                     spot};
    }
  }
  return {};
}

Objection check_apart(const Drawing& drawing, const Polyline& line) {
  if (Objection objection = check_on_sheet(drawing, line)) return objection;
  const std::vector<Segment> segments = segments_of(line);
  const std::vector<double> no_radii(drawing.spots.size());
  if (auto objection =
          check_spots_clear(drawing, segments, {line.front(), line.back()}, no_radii)) {
    return objection;
  }
  const SegmentTree tree(segments);
  std::optional<Point> at;
  for (const Segment ink : drawing.ink()) {
    tree.for_each_near(Box::around(ink), [&](int i) {
      if (!at) at = contact(segments[i], ink, line.front(), line.back());
    });
    if (at) return crosses_another(*at);
  }
  return check_simple(segments, tree);
}

Objection check_pen_clear(const Drawing& drawing, const Polyline& stroke, const Polyline& ends,
                          const Widths& widths) {
  std::vector<Segment> middle = segments_of(stroke);
  for (const Point end : ends) middle = outside_circle(middle, end, widths.reach);
  if (auto objection = check_spots_clear(drawing, middle, ends, widths.radii)) return objection;
  return check_ink_clear(drawing, middle, widths.pen);
}

}  // namespace sprouts::drawing
