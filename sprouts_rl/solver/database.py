"""`.spr` databases, as Glop and SPOTS write them."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import _sprouts_core as core

from sprouts_rl.files import DamagedFile, PathLike, numbered_lines, read_text, write_atomically
from sprouts_rl.game.position import Position

# Other programs know only normal and misère play, and must not take our other rules for those.
_HEADERS = {
    "normal": "[Positions+Nimber]",
    "misere": "[WinLoss_Misere:Losing_Position]",
    "brussels": "[Positions+Nimber:brussels]",
    "dead-loop": "[Positions+Nimber:dead-loop]",
}
_LAND_AND_NIMBER = re.compile(r"(.*\S)\s+([0-9]{1,9})")
_FIRST_LINE = re.compile(r"^[^\S\n]*([^\s#].*)", re.MULTILINE)  # Not blank, nor a comment.
_LONGEST_HEADER = 1000
_PROBLEMS_SHOWN = 10


class Entry(NamedTuple):
    position: Position
    nimber: int  # In misère play 0, for a position that the mover loses.
    line: int


def read_database(path: PathLike, rules: str) -> list[Entry]:
    """One entry for each canonical position. A file that we wrote must match its checksum."""
    core.check_rules(rules)
    entries: dict[Position, Entry] = {}
    problems: list[tuple[int, str]] = []
    for number, line in _unsealed_lines(path, rules):
        if len(problems) > _PROBLEMS_SHOWN:
            break
        if line.startswith("["):  # Joined files repeat the header.
            _check_header(path, number, line, rules)
            continue
        try:
            entry = Entry(*_parse_line(line, rules), line=number)
        except ValueError as error:
            problems.append((number, str(error).partition("\n")[0]))
            continue
        first = entries.setdefault(entry.position, entry)
        if first.nimber != entry.nimber:
            cause = f"nimber {entry.nimber}, but line {first.line} gives this land {first.nimber}"
            problems.append((number, cause))
    refuse(path, problems)
    return list(entries.values())


def write_database(path: PathLike, facts: Mapping[Position, int], rules: str) -> None:
    lines = (str(p) if rules == "misere" else f"{p} {nimber}" for p, nimber in facts.items())
    entries = core.seal_entries("".join(f"{line}\n" for line in sorted(lines)), rules)
    write_atomically(path, f"{_HEADERS[rules]}\n{entries}")


def refuse(path: PathLike, problems: Sequence[tuple[int, str]]) -> None:
    """Raise ValueError if any line has a problem."""
    if not problems:
        return
    report = [f"{path}, line {number}: {cause}" for number, cause in problems[:_PROBLEMS_SHOWN]]
    if len(problems) > _PROBLEMS_SHOWN:
        report.append("and more")
    raise ValueError("\n".join(report))


def _unsealed_lines(path: PathLike, rules: str) -> list[tuple[int, str]]:
    text = read_text(path)
    header = _FIRST_LINE.search(text)
    if not header or not header[1].startswith("["):
        raise ValueError(f"{path}: a database for {rules} play starts with {_HEADERS[rules]}")
    _check_header(path, text.count("\n", 0, header.start()) + 1, header[1], rules)
    try:
        return numbered_lines(core.remove_seals(text, rules))
    except ValueError as error:
        fault, _, remedy = str(error).partition(". ")
        raise DamagedFile(path, fault, remedy) from None


def _check_header(path: PathLike, number: int, line: str, rules: str) -> None:
    written = "".join(line[:_LONGEST_HEADER].split()).lower()
    found = next((name for name, header in _HEADERS.items() if header.lower() == written), None)
    if found is None:
        refuse(path, [(number, f"unknown header; expected {_HEADERS[rules]}")])
    elif found != rules:
        refuse(path, [(number, f"this database is for {found} play, not {rules}")])


def _parse_line(line: str, rules: str) -> tuple[Position, int]:
    match = _LAND_AND_NIMBER.fullmatch(line)
    if rules == "misere":
        if match:  # Or the number would be read as more spots.
            raise ValueError("a misere database holds bare positions, with no number after them")
        return Position.parse(line, rules), 0
    if not match:
        raise ValueError("expected a land, a space and its nimber")
    if int(match[2]) >= core.NIMBER_LIMIT:
        raise ValueError(f"nimbers go up to {core.NIMBER_LIMIT - 1}")
    return Position.parse(match[1], rules), int(match[2])
