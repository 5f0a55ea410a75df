"""Game records: our own JSON, and the World Game of Sprouts Association's notation."""

from sprouts_rl.files import PathLike, read_text
from sprouts_rl.game.records.json_format import format_json, parse_json
from sprouts_rl.game.records.record import Record
from sprouts_rl.game.records.wgosa_reader import parse_wgosa
from sprouts_rl.game.records.wgosa_writer import format_wgosa

__all__ = ["Record", "format_json", "format_wgosa", "parse_records", "read_records"]

_MAX_BYTES = 128 << 20  # Some 100,000 games.


def parse_records(text: str) -> list[Record]:
    """Every game in the text, in either notation, each checked by replaying it."""
    if len(text) > _MAX_BYTES:
        raise ValueError(f"the text is over the limit of {_MAX_BYTES >> 20} MB")
    is_json = text.lstrip().startswith(("{", "["))
    records = parse_json(text) if is_json else parse_wgosa(text)
    if not records:
        raise ValueError("no game found; one starts like '8+ 1(9)2', or is a JSON record")
    return records


def read_records(path: PathLike) -> list[Record]:
    text = read_text(path, _MAX_BYTES)
    try:
        return parse_records(text)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
