"""Any text is refused with a ValueError, or gives games that can be written and read again."""

import contextlib


def check(data):
    from sprouts_rl.game.records import format_json, format_wgosa, parse_records

    try:
        records = parse_records(data.decode(errors="replace"))
    except ValueError:
        return
    for record in records:
        assert parse_records(format_json(record)) == [record]
        with contextlib.suppress(ValueError):  # Not every game has a tournament notation.
            format_wgosa(record)


if __name__ == "__main__":
    from campaign import fuzz

    fuzz(check, "sprouts_rl.game.records")
