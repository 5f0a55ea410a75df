"""Derives the table by which the solver replaces small hanging parts with their least equivalents.

    python -m sprouts_rl.solver.equal_parts > sprouts_rl/csrc/solver/equal_parts.inc

A *part* is a group of regions that meets the rest of a land at only one or two spots, its *ports*.
It is written as a position in which each port leads to a region of its own, an *anchor*. An anchor
is known by its number of isolated spots, and nobody moves there. So `0*10.A|1A` is the part `1A`.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from sprouts_rl.game.position import Position
from sprouts_rl.solver.forms import Forms, Value

# The most lives in a part that hangs by one port, and by two. Larger limits saved no time.
LIMITS = {"normal": (6, 5), "misere": (6, 0)}

_ANCHOR_SPOTS = (10, 11)
_ANCHOR = re.compile(r"(0\*1[01])\.([A-Z2])(?=[|+]|$)")
_SMALLEST_PARTS = ("0*10.A|2A", "0*10.A|0*11.B|AB")


class Replacement(NamedTuple):
    """`part` plays like `least` beside a nim heap."""

    part: Position
    least: Position
    heap: int


def replacements(rules: str) -> list[Replacement]:
    parts = _all_parts(rules)
    values = _Values(rules)
    for part in parts:
        values.of(part)
    least: dict[int, Position] = {}
    for part in sorted(values.known, key=_simplest_first):
        if all(_ANCHOR.search(str(land)) for land in part.lands()):
            least.setdefault(values.of(part).form, part)
    pairs = ((part, least[values.of(part).form]) for part in parts)
    return [Replacement(a, b, values.of(a).heap ^ values.of(b).heap) for a, b in pairs if a != b]


def table_source() -> str:
    lines = ["// Written by sprouts_rl/solver/equal_parts.py, which explains it.\n"]
    for rules, (on_one, on_two) in LIMITS.items():
        name = rules.capitalize()
        lines.append(f"constexpr PartLimits k{name}PartLimits{{{on_one}, {on_two}}};")
        lines.append(f"constexpr EqualParts k{name}EqualParts[] = {{")
        lines += (f'{{"{part}", "{least}", {heap}}},' for part, least, heap in replacements(rules))
        lines.append("};\n")
    return "\n".join(lines)


class _Values:
    """Of parts, and of all that they can become."""

    def __init__(self, rules: str) -> None:
        self.known: dict[Position, Value] = {}
        self._forms = Forms(rules)

    def of(self, part: Position) -> Value:
        if part not in self.known:
            text = str(part)
            ports = {
                anchor[1]: self.of(_without_port(text, anchor, part.rules))
                for anchor in _ANCHOR.finditer(text)
            }
            options = frozenset(self.of(child) for child in _children(part))
            self.known[part] = self._forms.value_of(ports, options)
        return self.known[part]


def _without_port(text: str, anchor: re.Match[str], rules: str) -> Position:
    """The port's spot is dead, and its anchor is gone."""
    before, after = text[: anchor.start()], text[anchor.end() :]
    lands = f"{before}@{after}".split("+")
    port = anchor[2].replace("2", "@")
    used = (land.replace(port, "3").replace("@", "3") if "@" in land else land for land in lands)
    return Position.parse("+".join(used), rules)


def _children(part: Position) -> Iterator[Position]:
    """The moves outside the anchors. One may use up a port, and then its anchor is dropped."""
    anchors = {anchor[1] for anchor in _ANCHOR.finditer(str(part))}
    for child in part.children():
        lands = str(child).split("+")
        text = "+".join(land for land in lands if land not in anchors) or "!"
        if anchors <= {*lands, *(anchor[1] for anchor in _ANCHOR.finditer(text))}:
            yield Position.parse(text, part.rules)


def _lives(part: Position) -> int:
    return part.lives - 3 * sum(_ANCHOR_SPOTS[: len(_ANCHOR.findall(str(part)))])


def _simplest_first(part: Position) -> tuple[int, int, str]:
    return part.lives, len(part._code), str(part)


def _all_parts(rules: str) -> list[Position]:
    parts: set[Position] = set()
    for text, most_lives in zip(_SMALLEST_PARTS, LIMITS[rules], strict=True):
        fresh = {Position.parse(text, rules)}
        while fresh := {part for part in fresh - parts if _lives(part) <= most_lives}:
            parts |= fresh
            fresh = {grown for part in fresh for grown in _neighbours(part, most_lives)}
    return sorted(parts, key=_simplest_first)


def _neighbours(part: Position, most_lives: int) -> Iterator[Position]:
    text = str(part)
    anchors = list(_ANCHOR.finditer(text))
    written, ports = "|".join(a[0] for a in anchors), "".join(a[2] for a in anchors)
    own = _ANCHOR.sub("", text).strip("|").replace("||", "|")
    for body in {*_rearranged(own), *(_with_one_more(own) if _lives(part) < most_lives else ())}:
        try:
            # Two ports lie on a cycle of regions, and so must be drawable in one.
            Position.parse(f"0*10.{ports}|{body}", part.rules)
            grown = Position.parse(f"{written}|{body}", part.rules)
        except ValueError:
            continue
        if len(grown.lands()) == 1:
            yield grown


def _rearranged(body: str) -> Iterator[str]:
    """With one corner moved, or one spot given another life."""
    for at, mark in enumerate(body):
        if mark.isupper() or mark in "12":
            rest = body[:at] + body[at + 1 :]
            for moved in {mark, {"2": "1", "1": "0"}.get(mark, mark)}:
                yield from _with_mark(rest, moved)


def _with_one_more(body: str) -> Iterator[str]:
    """With another spot or region. Many of these cannot be drawn."""
    yield from _with_mark(body, "2")
    for once in _with_mark(body, "X"):
        yield f"{once}|2X"
        yield from _with_mark(once, "X")
        yield from (f"{twice}|XY" for twice in _with_mark(once, "Y"))
    for at, mark in enumerate(body):
        if mark.isupper():
            yield f"{body[:at]}X{body[at + 1 :]}|X{mark}"


def _with_mark(body: str, mark: str) -> Iterator[str]:
    for at, there in enumerate(f"{body}|"):
        yield f"{body[:at]}{mark}{body[at:]}"
        if there == "|":
            yield f"{body[:at]}.{mark}{body[at:]}"
        elif there == "2":
            yield f"{body[:at]}{mark}{body[at + 1 :]}"


if __name__ == "__main__":
    print(table_source(), end="")
