// A game together with its ink. docs/drawing.md explains how moves are read, routed and relaxed.
#pragma once

#include <map>

#include "drawing/plane.hpp"
#include "game/game.hpp"

namespace sprouts::drawing {

// From the centre of one spot to that of another, in the direction of its move.
struct Curve {
  Polyline points;
  int spot_index;  // Of the point that is its new spot.
};

// Ink between two nodes: half of a curve, or a free arm. The nodes are the spots, counted from 0,
// and then the tips of the free arms.
struct Strand {
  int tail;
  int head;
  Polyline points;
};

// Where a corner is: at a node, on the left of the ink that leaves it towards a point.
struct Opening {
  int node;
  std::optional<Point> towards;  // Missing where the node has no ink.
};

struct Drawing {
  Game game;
  Point size;
  std::vector<Point> spots;
  std::vector<GameMove> moves;
  std::vector<Curve> curves;
  std::map<Corner, Point> arms;  // The tips of the free ones, in Brussels.

  int spot_count() const { return static_cast<int>(spots.size()); }
  int starting_spots() const { return spot_count() - static_cast<int>(curves.size()); }
  bool has_crosses() const { return game.rules() == Rules::kBrussels; }
  const Region& region_of(Corner corner) const;
  Corner arm_at(int node) const { return std::next(arms.begin(), node - spot_count())->first; }

  // The room to aim for between two curves. It shrinks as the sheet fills.
  double gap() const;
  double arm_length() const { return gap() / 2; }

  std::vector<Point> nodes() const;
  // The two halves of each curve in turn, and then the free arms.
  std::vector<Strand> strands() const;
  std::vector<Segment> ink() const;
  // The used ones too, which are the first and last segments of their curves.
  std::map<Corner, Point> all_arms() const;
  Opening opening(Corner corner) const;

  // With only the first so many curves, as they lie now.
  Drawing after(int count) const;
  // With its nodes and strands somewhere else.
  Drawing moved(std::span<const Point> new_nodes, const std::vector<Strand>& new_strands) const;
};

// Why something cannot be drawn. That of a stroke also has the rule that it breaks, and the place.
struct Refusal {
  std::string message;
  std::string_view reason = {};
  Point at = {};
};

template <class T>
using Refusable = Result<T, Refusal>;

}  // namespace sprouts::drawing
