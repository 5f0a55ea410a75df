"""The text of the World Game of Sprouts Association's notation (wgosa.org/notation.htm)."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from sprouts_rl.game.position import MAX_SPOTS
from sprouts_rl.game.records.wgosa_players import QUOTED, Players, read_players

RULES_OF_SIGN = {"+": "normal", "-": "misere"}
WINNERS = ("I", "II")

_MOST_MOVES = 3 * MAX_SPOTS - 1
_TYPOGRAPHY = str.maketrans("\N{EN DASH}\N{EM DASH}\N{MINUS SIGN}", "---")
_NUMBER = r"[0-9]{1,3}"
_NAMES = rf"(?-x:{QUOTED}) | [^()] | \([^()]*\)"
_TOKEN = re.compile(
    rf"""
      (?P<skip> [\s,;."]+ | \#[^\n]* | \{{[^{{}}]*\}} )
    | (?P<move> (?P<f_before>!)? (?P<f>{_NUMBER}) (?P<f_after>!)? [ ]*
        \( [ ]* (?P<g>{_NUMBER}) [ ]* (?: @ [ ]* (?P<at>{_NUMBER}) [ ]* )? \) [ ]*
        (?P<h_before>!)? (?P<h>{_NUMBER}) (?P<h_after>!)?
        (?: \s* \[ (?P<listed>[^\[\]]{{0,2000}}) \] )? )
    | (?P<start> (?P<spots>{_NUMBER}) [ ]* (?P<sign>[+-])
        (?: \s* \( (?P<players> (?: {_NAMES} ){{0,500}}+ ) \) )? )
    | (?P<unsigned> {_NUMBER} ) (?= (?: \s*\([^()]*\) )? \s+ {_NUMBER}\( (?P<next>{_NUMBER}) )
    | (?P<winner> II?\b )
    """,
    re.VERBOSE,
)
_RANGE = re.compile(rf"({_NUMBER})(?:-({_NUMBER}))?")


@dataclass(frozen=True)
class WrittenMove:
    """`f(g@i)h[listed]`, where each end may have a `!`."""

    text: str
    line: int
    ends: tuple[int, int]
    inverted: tuple[bool, bool]
    new_spot: int
    beside: int | None
    listed: frozenset[int]


@dataclass
class WrittenGame:
    line: int
    spots: int
    rules: str
    players: Players
    moves: list[WrittenMove] = field(default_factory=list)
    winner: int | None = None


def tokenise(text: str) -> Iterator[WrittenGame]:
    """A game may run over several lines."""
    text = text.translate(_TYPOGRAPHY).replace("\N{NO-BREAK SPACE}", " ").replace("\t", " ")
    game: WrittenGame | None = None
    at, line = 0, 1
    while at < len(text):
        token = _TOKEN.match(text, at)
        if token and token["unsigned"] and int(token["next"]) == int(token["unsigned"]) + 1:
            raise ValueError(
                f"line {line}: the + or - is missing after {token[0]}: + is normal play, - misere"
            )
        if token is None or token["unsigned"]:
            word = text[at : at + 30].split()[0]
            raise ValueError(f"line {line}: cannot read {word!r}; a move looks like 1(9)2[3,4]")
        if token["start"]:
            players = read_players(token["players"] or "")
            if game:
                yield game
            game = WrittenGame(line, int(token["spots"]), RULES_OF_SIGN[token["sign"]], players)
        elif not token["skip"]:
            if game and game.winner is not None and token["winner"]:
                raise ValueError(f"line {line}: this game has two winners; write I or II once")
            if game is None or game.winner is not None:
                raise ValueError(f"line {line}: a game starts with its spots and a sign, like 8+")
            if token["winner"]:
                game.winner = WINNERS.index(token["winner"])
            elif len(game.moves) == _MOST_MOVES:
                raise ValueError(f"line {line}: no game has over {_MOST_MOVES} moves")
            else:
                game.moves.append(_move(token, line))
        at, line = token.end(), line + token[0].count("\n")
    if game:
        yield game


def format_spots(spots: set[int]) -> str:
    """Such as `5,7,10-12`."""
    runs: list[list[int]] = []
    for spot in sorted(spots):
        if runs and runs[-1][-1] == spot - 1:
            runs[-1].append(spot)
        else:
            runs.append([spot])
    return ",".join(f"{r[0]}-{r[-1]}" if len(r) > 2 else ",".join(map(str, r)) for r in runs)


def _move(token: re.Match[str], line: int) -> WrittenMove:
    listed: set[int] = set()
    spans = "-".join(part.strip() for part in (token["listed"] or "").split("-"))
    for item in spans.replace(",", " ").split():
        if (span := _RANGE.fullmatch(item)) is None:
            raise ValueError(f"line {line}: cannot read {item[:30]!r} in a list of spots")
        low, high = sorted((int(span[1]), int(span[2] or span[1])))
        listed.update(range(low, high + 1))
    return WrittenMove(
        text=" ".join(token[0].split()),
        line=line,
        ends=(int(token["f"]), int(token["h"])),
        inverted=(
            bool(token["f_before"] or token["f_after"]),
            bool(token["h_before"] or token["h_after"]),
        ),
        new_spot=int(token["g"]),
        beside=int(token["at"]) if token["at"] else None,
        listed=frozenset(listed),
    )
