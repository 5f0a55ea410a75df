// Ink as vertices and links between them, which is the form that forces act on.
#pragma once

#include "drawing/drawing.hpp"

namespace sprouts::drawing {

struct Link {
  int tail;
  int head;
  int strand;
};

class Mesh {
 public:
  Mesh(const std::vector<Point>& nodes, const std::vector<Strand>& strands);

  int vertex_count() const { return static_cast<int>(points.size()); }
  int strand_count() const { return static_cast<int>(first_links_.size()) - 1; }
  std::span<const Link> links_of(int strand) const {
    return std::span(links).subspan(first_links_[strand], link_count(strand));
  }
  int link_count(int strand) const { return first_links_[strand + 1] - first_links_[strand]; }
  bool is_node(int vertex) const { return vertex < node_count; }
  Segment segment(const Link& link) const { return {points[link.tail], points[link.head]}; }
  double length(const Link& link) const { return distance(points[link.tail], points[link.head]); }
  Polyline polyline(int strand) const;

  // The same ink, with each link in that many pieces.
  Mesh split(const std::vector<int>& pieces) const;
  // Without some of the vertices that are no nodes.
  Mesh without(const std::vector<bool>& dropped) const;

  int node_count;
  std::vector<Point> points;  // The nodes come first.
  std::vector<Point> velocities;
  std::vector<Link> links;  // Those of each strand in turn.

 private:
  Mesh nodes_alone() const;
  // These two add a link to the strand that is being built. The first returns the new vertex.
  int extend(int from, Point to, Point velocity);
  void end_strand(int from, int node);

  std::vector<int> first_links_{0};
};

}  // namespace sprouts::drawing
