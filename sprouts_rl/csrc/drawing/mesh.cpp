#include "drawing/mesh.hpp"

namespace sprouts::drawing {

Mesh::Mesh(const std::vector<Point>& nodes, const std::vector<Strand>& strands)
    : node_count(static_cast<int>(nodes.size())), points(nodes), velocities(nodes.size()) {
  for (const Strand& strand : strands) {
    int last = strand.tail;
    for (std::size_t i = 1; i + 1 < strand.points.size(); ++i) {
      last = extend(last, strand.points[i], {});
    }
    end_strand(last, strand.head);
  }
}

Polyline Mesh::polyline(int strand) const {
  Polyline line{points[links_of(strand).front().tail]};
  for (const Link& link : links_of(strand)) line.push_back(points[link.head]);
  return line;
}

Mesh Mesh::split(const std::vector<int>& pieces) const {
  Mesh mesh = nodes_alone();
  int last = 0;
  for (std::size_t i = 0; i < links.size(); ++i) {
    const int tail = links[i].tail, head = links[i].head;
    if (is_node(tail)) last = tail;
    for (int piece = 1; piece < pieces[i]; ++piece) {
      const double share = static_cast<double>(piece) / pieces[i];
      last = mesh.extend(last, between(points[tail], points[head], share),
                         between(velocities[tail], velocities[head], share));
    }
    if (is_node(head)) {
      mesh.end_strand(last, head);
    } else {
      last = mesh.extend(last, points[head], velocities[head]);
    }
  }
  return mesh;
}

Mesh Mesh::without(const std::vector<bool>& dropped) const {
  Mesh mesh = nodes_alone();
  int last = 0;
  for (const Link& link : links) {
    if (is_node(link.tail)) last = link.tail;
    if (is_node(link.head)) {
      mesh.end_strand(last, link.head);
    } else if (!dropped[link.head]) {
      last = mesh.extend(last, points[link.head], velocities[link.head]);
    }
  }
  return mesh;
}

Mesh Mesh::nodes_alone() const {
  Mesh mesh({points.begin(), points.begin() + node_count}, {});
  std::copy_n(velocities.begin(), node_count, mesh.velocities.begin());
  return mesh;
}

int Mesh::extend(int from, Point to, Point velocity) {
  links.push_back({from, vertex_count(), strand_count()});
  points.push_back(to);
  velocities.push_back(velocity);
  return links.back().head;
}

void Mesh::end_strand(int from, int node) {
  links.push_back({from, node, strand_count()});
  first_links_.push_back(static_cast<int>(links.size()));
}

}  // namespace sprouts::drawing
