// A constrained Delaunay triangulation: one that has every wall among its edges.
//
// Points are inserted one by one and edges flipped (Lawson, 1977), and then each wall is forced in
// by flipping the edges that cross it (Sloan, 1993).
#pragma once

#include <set>
#include <utility>

#include "drawing/plane.hpp"

namespace sprouts::drawing {

using Wall = std::pair<int, int>;  // Two vertices.

// Dart 3t + k is the side of triangle t that leaves its vertex k, with t on its left.
class Triangulation {
 public:
  static constexpr int kNone = -1;

  // The points lie on a sheet of this size, and four more are added far outside it. There is no
  // triangulation if two points are the same, or if a wall meets another or passes through a point.
  static std::optional<Triangulation> of(const std::vector<Point>& points,
                                         const std::vector<Wall>& walls, Point size);

  int dart_count() const { return static_cast<int>(tails_.size()); }
  static int next(int dart) { return dart % 3 == 2 ? dart - 2 : dart + 1; }
  int twin(int dart) const { return twins_[dart]; }  // The same edge from its other side, or kNone.
  int tail(int dart) const { return tails_[dart]; }
  int head(int dart) const { return tails_[next(dart)]; }
  Segment segment(int dart) const { return {points_[tail(dart)], points_[head(dart)]}; }
  Point centre(int triangle) const;

  // The darts of the walls, from both of their sides. Each wall must be an edge.
  std::vector<bool> darts_of(const std::vector<Wall>& walls) const;

 private:
  int apex(int dart) const { return head(next(dart)); }
  int side(int a, int b, int c) const { return side_of(points_[a], points_[b], points_[c]); }
  int dart_between(int from, int to) const;
  int triangle_holding(int vertex, int first_guess) const;
  bool is_delaunay(int dart) const;

  void set_triangle(int triangle, const int (&vertices)[3], const int (&twins)[3]);
  void flip(int dart);
  void restore_delaunay(std::vector<int> suspects);
  bool insert_vertex(int vertex, int first_guess);
  std::optional<std::vector<Wall>> edges_across(Wall wall) const;
  bool insert_wall(Wall wall);

  std::vector<Point> points_;
  std::vector<int> tails_, twins_;  // By dart.
  std::vector<int> leaving_;        // By vertex: one of its darts.
  std::set<Wall> walls_;            // With the lower vertex first.
};

}  // namespace sprouts::drawing
