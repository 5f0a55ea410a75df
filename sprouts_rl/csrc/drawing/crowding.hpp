// How much room each part of a drawing should have, and how much it has.
#pragma once

#include "drawing/neighbours.hpp"

namespace sprouts::drawing {

struct StrandNeeds {
  double left;
  double right;
  double length;  // Tension would close up a loop that holds nothing.
};

struct Needs {
  std::vector<StrandNeeds> strands;
  std::vector<double> spots;  // Two spots need the sum of theirs between them.
  double gap;                 // No side needs more.
};

Needs needs_of(const Drawing& drawing, double gap);

// Two vertices, and how far apart they should be.
struct Spacing {
  int first;
  int second;
  double wanted;
};

// It holds for as long as the neighbours do.
struct Crowding {
  Crowding(const Mesh& mesh, const Neighbours& near, const Needs& needs);

  // In the tightest place: the share that it has of the room that it should have.
  double ease(const Mesh& mesh, const Neighbours& near, Point size) const;

  int spot_count;
  double from_edge;
  std::vector<double> from_ink;  // By pair of neighbours.
  std::vector<Spacing> spots;
  std::vector<double> tautness;  // By strand. Below 0 it should grow.
};

}  // namespace sprouts::drawing
