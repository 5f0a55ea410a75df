"""A first, rough curve for a move, with exactly its topology.

Between two boundaries, any way through the region's triangles will do. A curve that cuts the
region must also leave each other boundary on a given side. So each is first tethered, by a wall
that is never drawn, to the stretch of the cut boundary on that side; then again any way will do.
A loop has no such stretches, and gets a short stub of wall for each.
"""

from collections.abc import Sequence

import numpy as np
from scipy.cluster.hierarchy import DisjointSet

from sprouts_rl.drawing.drawing import Drawing, Opening, Strand
from sprouts_rl.drawing.mesh import Mesh
from sprouts_rl.drawing.plane import Indices, Points, offsets
from sprouts_rl.drawing.reading import between_centres
from sprouts_rl.drawing.triangulation import Triangulation
from sprouts_rl.game import Move

# Groups of wedges, apart from the other boundaries, which have their own numbers.
_NO_GROUP, _RIGHT_STRETCH, _LEFT_STRETCH = -1, -2, -3


def strands_around(drawing: Drawing, move: Move) -> list[int]:
    """Those that bound its region, and perhaps a few more."""
    nodes = {corner.spot - 1 for boundary in drawing.region_of(move.start) for corner in boundary}
    nodes.update(range(len(drawing.spots), len(drawing.nodes)))
    return [i for i, (tail, head, _) in enumerate(drawing.strands) if {tail, head} <= nodes]


def route(drawing: Drawing, move: Move) -> Points:
    """From centre to centre. The move must be legal."""
    nodes = drawing.nodes
    strands = [drawing.strands[i] for i in strands_around(drawing, move)]
    start, end = drawing.opening(move.start), drawing.opening(move.end)
    if move.start == move.end:
        stub = _stub(drawing, start, move.enclosed, Mesh.of(nodes, strands))
        for ray in [stub] if start.ray else [stub, -stub]:
            nodes = np.append(nodes, nodes[start.node] + ray)
            strands.append(Strand(start.node, len(nodes) - 1, nodes[[start.node, -1]]))
        start, end = Opening(start.node, stub), Opening(start.node, start.ray or -stub)
    frame = len(nodes)
    sheet = _triangulate(drawing, nodes, strands)
    enclosed = [spot - 1 for spot in move.enclosed]
    while tethered := _more_tethers(sheet, start, end, enclosed, frame, drawing.gap):
        sheet = tethered
    origins, goals = (sheet.wedges == sheet.wedges[sheet.dart_at(at)] for at in (start, end))
    _, inner, _ = sheet.way(origins, goals, drawing.gap)
    points = np.concatenate([[nodes[start.node]], inner, [nodes[end.node]]])
    return between_centres(drawing, move.start, move.end, points)


def _stub(drawing: Drawing, at: Opening, enclosed: Sequence[int], mesh: Mesh) -> complex:
    """Away from the spot's curve, or towards what the loop encloses, or towards open paper."""
    place = drawing.nodes[at.node]
    corner = complex(*drawing.size)
    edges = [place.real, 1j * place.imag, (place - corner).real, 1j * (place - corner).imag]
    is_far = (mesh.tails != at.node) & (mesh.heads != at.node)
    ink = offsets(place, mesh.points[mesh.tails[is_far]], mesh.points[mesh.heads[is_far]])
    away = np.concatenate([place - np.delete(mesh.points, at.node), ink, edges])
    if at.ray:
        direction = -at.ray
    elif enclosed:
        direction = min(drawing.spots[np.array(enclosed) - 1] - place, key=abs)
    else:
        direction = (away / np.abs(away) ** 4).sum() or 1
    return complex(direction / abs(direction) * min(np.abs(away).min() / 2, drawing.gap / 2))


def _triangulate(drawing: Drawing, nodes: Points, strands: list[Strand]) -> Triangulation:
    """The sheet's corner comes next after the nodes."""
    width, height = drawing.size
    frame = np.array([0, width, width + 1j * height, 1j * height, 0])
    # Without points beyond it, the frame would be a hull of flat triangles.
    beyond = 3 * frame[:4] - frame[2]
    border = Strand(len(nodes), len(nodes), frame)
    mesh = Mesh.of(np.concatenate([nodes, [0], beyond]), [*strands, border])
    # A tether needs a vertex to hold on to, even on a strand of one segment.
    is_whole = np.bincount(mesh.segment_strands)[mesh.segment_strands] == 1
    mesh = mesh.split(np.maximum(1 + is_whole, np.ceil(mesh.lengths / drawing.gap).astype(np.intp)))
    return Triangulation.conforming(mesh.points, np.c_[mesh.tails, mesh.heads])


def _more_tethers(
    sheet: Triangulation, start: Opening, end: Opening, enclosed: list[int], frame: int, gap: float
) -> Triangulation | None:
    """None once no boundary is loose."""
    groups = _groups(sheet, sheet.dart_at(start), sheet.dart_at(end), frame)
    if groups.max() < 0:
        return None
    right = np.unique(groups[np.isin(sheet.tails, enclosed) & (groups >= 0)])
    is_right = np.isin(groups, [_RIGHT_STRETCH, *right])

    darts = sheet.gates[0]
    ends = sheet.following[darts]
    is_tether = (groups[darts] != _NO_GROUP) & (groups[ends] != _NO_GROUP)
    is_tether &= (groups[darts] < groups[ends]) & (is_right[darts] == is_right[ends])
    if is_tether.any():
        return sheet.with_walls(_spanning_forest(sheet, darts[is_tether], groups))

    # The other side's walls are in the way of every straight tether, so one has to wind.
    is_loose = groups == groups.max()
    is_kin = (groups != _NO_GROUP) & ~is_loose & (is_right == is_right[is_loose][0])
    return sheet.with_wall_along(*sheet.way(is_loose, is_kin, gap))


def _groups(sheet: Triangulation, start: int, end: int, frame: int) -> Indices:
    """By dart. The frame has none: on the outer face, either side may hold it."""
    first, last = sheet.wedges[start], sheet.wedges[end]
    groups = sheet.boundaries.copy()
    if groups[first] != groups[last]:
        return np.full(len(sheet.tails), _NO_GROUP)
    groups[np.isin(groups, groups[sheet.wedges[sheet.tails == frame]])] = _NO_GROUP
    groups[groups == groups[first]] = _LEFT_STRETCH
    wedge = first
    while (wedge := sheet.next_wedges[wedge]) != last:
        groups[wedge] = _RIGHT_STRETCH
    groups[[first, last]] = _NO_GROUP
    return np.where(sheet.faces == sheet.faces[start], groups[sheet.wedges], _NO_GROUP)


def _spanning_forest(sheet: Triangulation, darts: Indices, groups: Indices) -> list[int]:
    """The shortest tethers that close no cycle, and so leave the region in one piece."""
    lengths = np.abs(sheet.points[sheet.heads[darts]] - sheet.points[sheet.tails[darts]])
    darts = darts[lengths.argsort()]
    joined = DisjointSet(np.unique(groups).tolist())
    links = zip(darts.tolist(), groups[darts], groups[sheet.following[darts]], strict=True)
    return [dart for dart, first, second in links if joined.merge(first, second)]
