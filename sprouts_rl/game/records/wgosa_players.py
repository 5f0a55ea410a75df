"""The players of a game in tournament notation: `(Left - Right, 2010-06-03)`, less its brackets."""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

# A name that would be misread is written as a JSON string.
QUOTED = r'"(?:[^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*"'
_ALL_QUOTED = re.compile(rf"\s*({QUOTED}(?:\s*(?:,|-|vs\.?)\s*{QUOTED})*)\s*(?:,(.*))?", re.DOTALL)
_AGAINST = re.compile(r"\s(?:-|vs?\.?)\s")
_DATE = re.compile(r",\s*([^,]*\b(?:19|20)[0-9]{2}\b[^,]*|[0-9]+[-/.][0-9]+[-/.][0-9]+)\s*$")


class Players(NamedTuple):
    names: tuple[str, ...] = ()
    occasion: str = ""  # What follows them, which is usually a date.


def read_players(text: str) -> Players:
    if quoted := _ALL_QUOTED.fullmatch(text):
        names = tuple(json.loads(name) for name in re.findall(QUOTED, quoted[1]))
        return Players(names, (quoted[2] or "").strip())
    if (date := _DATE.search(text)) and len(names := _names_in(text[: date.start()])) == 2:
        return Players(names, date[1].strip())
    return Players(_names_in(text))


def spellings_of(players: Players) -> Sequence[str]:
    """The plainest first. The last is always read back as it was."""
    occasion = [players.occasion] if players.occasion else []
    quoted = (
        [json.dumps(name, ensure_ascii=only_ascii) for name in players.names]
        for only_ascii in (False, True)
    )
    return [", ".join([*names, *occasion]) for names in (players.names, *quoted)]


def _names_in(text: str) -> tuple[str, ...]:
    """A name may hold a comma or a hyphen, where something clearer stands between the two."""
    names = _AGAINST.split(text)
    if len(names) == 1:
        names = text.split("," if "," in text or text.count("-") != 1 else "-")
    return tuple(name.strip() for name in names if name.strip())
