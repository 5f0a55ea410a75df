"""Curves to moves and back, and pictures of games."""

from sprouts_rl.drawing.drawing import Drawing
from sprouts_rl.drawing.games import draw_game
from sprouts_rl.drawing.playing import RefusedStroke, add_move, add_stroke, relax, start_drawing
from sprouts_rl.drawing.polylines import from_dict, to_dict
from sprouts_rl.drawing.raster import to_gif, to_image
from sprouts_rl.drawing.svg import to_svg

__all__ = [
    "Drawing",
    "RefusedStroke",
    "add_move",
    "add_stroke",
    "draw_game",
    "from_dict",
    "relax",
    "start_drawing",
    "to_dict",
    "to_gif",
    "to_image",
    "to_svg",
]
