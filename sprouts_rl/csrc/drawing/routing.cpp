#include "drawing/routing.hpp"

#include "drawing/contact.hpp"
#include "drawing/maze.hpp"
#include "drawing/mesh.hpp"
#include "drawing/reading.hpp"

namespace sprouts::drawing {
namespace {

// Groups of darts, apart from the loose boundaries, which have the numbers of their walks.
constexpr int kNoGroup = -1, kRightStretch = -2, kLeftStretch = -3;

struct Task {
  std::vector<Point> nodes;
  std::vector<Strand> strands;
  Opening start;
  Opening end;
  std::vector<int> enclosed;
  double gap;
};

// It points away from the spot's curve, or towards what the loop encloses, or towards open paper.
Point stub_for(const Drawing& drawing, const Task& task) {
  const Point place = task.nodes[task.start.node], beyond = place - drawing.size;
  Polyline offsets{{place.x, 0}, {0, place.y}, {beyond.x, 0}, {0, beyond.y}};
  const Mesh mesh(task.nodes, task.strands);
  for (const Point point : mesh.points) {
    if (point != place) offsets.push_back(place - point);
  }
  for (const Link& link : mesh.links) {
    if (link.tail == task.start.node || link.head == task.start.node) continue;
    offsets.push_back(place - mesh.segment(link).nearest(place));
  }
  Point direction;
  double room = task.gap;
  for (const Point offset : offsets) {
    direction += offset / (dot(offset, offset) * dot(offset, offset));
    room = std::min(room, length(offset));
  }
  if (task.start.towards) {
    direction = place - *task.start.towards;
  } else if (!task.enclosed.empty()) {
    const auto away = [&](int spot) { return distance(drawing.spots[spot - 1], place); };
    direction = drawing.spots[std::ranges::min(task.enclosed, {}, away) - 1] - place;
  }
  const bool has_direction = length(direction) > 0 && length(direction) < kFar;
  return (has_direction ? unit(direction) : Point{1, 0}) * (room / 2);
}

void add_stubs(const Drawing& drawing, Task& task) {
  const int node = task.start.node;
  const Point place = task.nodes[node], stub = stub_for(drawing, task);
  const auto add_wall_to = [&](Point tip) {
    task.strands.push_back({node, static_cast<int>(task.nodes.size()), Polyline{place, tip}});
    task.nodes.push_back(tip);
    return Opening{node, tip};
  };
  task.start = add_wall_to(place + stub);
  if (!task.end.towards) task.end = add_wall_to(place - stub);
}

// The sheet's top left corner is the vertex after the task's nodes.
std::optional<Maze> maze_for(Task task, Point size) {
  const int corner = static_cast<int>(task.nodes.size());
  task.nodes.push_back({0, 0});
  task.strands.push_back(
      {corner, corner, Polyline{{0, 0}, {size.x, 0}, size, {0, size.y}, {0, 0}}});
  Mesh mesh(task.nodes, task.strands);
  std::vector<int> pieces;
  for (const Link& link : mesh.links) {
    // A tether needs a vertex to hold on to, even on a strand of one segment.
    const int least = mesh.link_count(link.strand) == 1 ? 2 : 1;
    pieces.push_back(std::max(least, static_cast<int>(std::ceil(mesh.length(link) / task.gap))));
  }
  mesh = mesh.split(pieces);
  std::vector<Wall> walls;
  for (const Link& link : mesh.links) walls.emplace_back(link.tail, link.head);
  return Maze::of(std::move(mesh.points), std::move(walls), size);
}

// By dart. The sheet's frame is in no group: in the outer region, either side may hold it.
std::vector<int> groups_in(const Maze& maze, const Task& task) {
  const int darts = maze.triangles().dart_count();
  const int start = maze.dart_at(task.start), end = maze.dart_at(task.end);
  std::vector<int> groups(darts, kNoGroup);
  if (maze.walk(start) != maze.walk(end)) return groups;
  std::vector<bool> is_frame(darts), is_right(darts);  // By walk, and by wedge.
  for (int dart = 0; dart < darts; ++dart) {
    if (maze.triangles().tail(dart) == std::ssize(task.nodes)) is_frame[maze.walk(dart)] = true;
  }
  for (int wedge = maze.wedge(start); wedge != maze.wedge(end); wedge = maze.next_wedge(wedge)) {
    is_right[wedge] = true;
  }
  for (int dart = 0; dart < darts; ++dart) {
    const int wedge = maze.wedge(dart), walk = maze.walk(dart);
    if (maze.face(dart) != maze.face(start) || is_frame[walk]) continue;
    if (wedge == maze.wedge(start) || wedge == maze.wedge(end)) continue;
    groups[dart] = walk != maze.walk(start) ? walk : is_right[wedge] ? kRightStretch : kLeftStretch;
  }
  return groups;
}

// By dart: whether its group belongs on the curve's right.
std::vector<bool> sides_in(const Maze& maze, const Task& task, const std::vector<int>& groups) {
  std::vector<bool> is_enclosed(groups.size()), is_right;
  for (int dart = 0; dart < std::ssize(groups); ++dart) {
    if (groups[dart] >= 0 &&
        std::ranges::count(task.enclosed, maze.triangles().tail(dart) + 1) > 0) {
      is_enclosed[groups[dart]] = true;
    }
  }
  for (const int group : groups) {
    is_right.push_back(group >= 0 ? is_enclosed[group] : group == kRightStretch);
  }
  return is_right;
}

// The shortest gates between groups of one side that close no cycle, and so leave the region whole.
std::vector<int> straight_tethers(const Maze& maze, const std::vector<int>& groups,
                                  const std::vector<bool>& is_right) {
  std::vector<std::pair<double, int>> candidates;
  for (int dart = 0; dart < std::ssize(groups); ++dart) {
    const int next = Triangulation::next(dart);
    if (!maze.is_gate(dart) || groups[dart] == kNoGroup || groups[next] == kNoGroup) continue;
    if (groups[dart] >= groups[next] || is_right[dart] != is_right[next]) continue;
    const Segment gate = maze.triangles().segment(dart);
    candidates.emplace_back(distance(gate.tail, gate.head), dart);
  }
  std::sort(candidates.begin(), candidates.end());
  DisjointSets tied(maze.triangles().dart_count() - kLeftStretch);
  std::vector<int> tethers;
  for (const auto& [width, dart] : candidates) {
    if (tied.join(groups[dart] - kLeftStretch, groups[Triangulation::next(dart)] - kLeftStretch)) {
      tethers.push_back(dart);
    }
  }
  return tethers;
}

// Each round ties at least one loose boundary to another, or to a stretch.
std::optional<Maze> tethered(std::optional<Maze> maze, const Task& task) {
  for (std::size_t round = 0; maze && round <= task.nodes.size(); ++round) {
    const std::vector<int> groups = groups_in(*maze, task);
    const auto loose = std::ranges::max_element(groups) - groups.begin();
    if (groups[loose] < 0) return maze;
    const std::vector<bool> is_right = sides_in(*maze, task, groups);
    if (const auto tethers = straight_tethers(*maze, groups, is_right); !tethers.empty()) {
      maze->close_gates(tethers);
      continue;
    }
    // The other side's walls are in the way of every straight tether, so one has to wind.
    std::vector<bool> is_loose, is_kin;
    for (std::size_t dart = 0; dart < groups.size(); ++dart) {
      is_loose.push_back(groups[dart] == groups[loose]);
      is_kin.push_back(groups[dart] != kNoGroup && !is_loose.back() &&
                       is_right[dart] == is_right[loose]);
    }
    const std::optional<Way> way = maze->way(is_loose, is_kin, task.gap);
    maze = way ? maze->with_wall_along(*way) : std::nullopt;
  }
  return {};
}

std::vector<bool> darts_at(const Maze& maze, Opening opening) {
  const int wedge = maze.wedge(maze.dart_at(opening));
  std::vector<bool> darts(maze.triangles().dart_count());
  for (int dart = 0; dart < std::ssize(darts); ++dart) darts[dart] = maze.wedge(dart) == wedge;
  return darts;
}

}  // namespace

std::vector<int> strands_around(const Drawing& drawing, const GameMove& move) {
  std::vector<bool> is_in_region(drawing.spots.size());
  for (const Boundary& boundary : drawing.region_of(move.start)) {
    for (const Corner corner : boundary) is_in_region[corner.spot - 1] = true;
  }
  is_in_region.resize(drawing.nodes().size(), true);
  const std::vector<Strand> strands = drawing.strands();
  std::vector<int> around;
  for (int i = 0; i < std::ssize(strands); ++i) {
    if (is_in_region[strands[i].tail] && is_in_region[strands[i].head]) around.push_back(i);
  }
  return around;
}

Refusable<Polyline> route(const Drawing& drawing, const GameMove& move) {
  const Refusal too_tight{"the curves are too close together to draw between them"};
  Task task{drawing.nodes(), {},           drawing.opening(move.start), drawing.opening(move.end),
            move.enclosed,   drawing.gap()};
  const std::vector<Strand> strands = drawing.strands();
  for (const int i : strands_around(drawing, move)) task.strands.push_back(strands[i]);
  if (move.start == move.end) add_stubs(drawing, task);

  const std::optional<Maze> maze = tethered(maze_for(task, drawing.size), task);
  if (!maze) return too_tight;
  const auto way = maze->way(darts_at(*maze, task.start), darts_at(*maze, task.end), task.gap);
  if (!way) return too_tight;
  const Polyline points =
      without_repeats(joined(task.nodes[task.start.node], way->inner, task.nodes[task.end.node]));
  if (points.size() < 3 || check_apart(drawing, points)) return too_tight;
  return between_centres(drawing, move, points);
}

}  // namespace sprouts::drawing
