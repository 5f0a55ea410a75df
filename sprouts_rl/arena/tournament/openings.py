"""The openings that a user gives."""

from pathlib import Path

from sprouts_rl.arena.tournament.config import MAX_SPOTS, TournamentConfig
from sprouts_rl.game.records import Record, read_records

_MOST_OPENINGS = 10_000


def given_openings(config: TournamentConfig) -> list[Record]:
    """None if they are to be random."""
    if config.openings is None:
        return []
    openings = read_records(Path(config.openings).expanduser())
    if len(openings) > _MOST_OPENINGS:
        raise ValueError(f"openings: {config.openings} has over {_MOST_OPENINGS:,} games")
    rules = config.rules or openings[0].rules
    for number, opening in enumerate(openings, start=1):
        if fault := _fault_of(opening, rules):
            raise ValueError(f"openings: game {number} of {config.openings} {fault}")
    return openings


def _fault_of(opening: Record, rules: str) -> str | None:
    if opening.rules != rules:
        return f"is of {opening.rules} play, and the event of {rules} play"
    if opening.spots > MAX_SPOTS:
        return f"has over {MAX_SPOTS} spots"
    return "is already over" if opening.replay().is_over else None
