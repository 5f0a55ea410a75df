"""A check of stored land codes, which the core takes on trust. See csrc/game/diagram.hpp."""

import re

import _sprouts_core as core

from sprouts_rl.game.position import MAX_SPOTS

_BOUNDARY = rb"[\x01\x02\x05-\xfc]++"
_CORNERS = rb"%b(?:\x03%b)*+" % (_BOUNDARY, _BOUNDARY)
_REGION = rb"(?:\x01%b|[\x02-\xff](?:%b)?)\x04" % (_CORNERS, _CORNERS)
_CODE = re.compile(rb"(?:(?:%b)++\x00)++" % _REGION)
_CORNERS_OF_REGION = re.compile(rb"[^\x00]([^\x04]*+)\x04")
_PAIRED_LETTERS = sorted([*range(5, 253)] * 2)


def is_well_formed(code: bytes) -> bool:
    """Whether the core can safely make a graph of it. It need not be planar or canonical."""
    return (
        _CODE.fullmatch(code) is not None
        and all(map(_letters_are_paired, code[:-1].split(b"\0")))
        and 0 < core.lives(code) <= 3 * MAX_SPOTS
    )


def _letters_are_paired(land: bytes) -> bool:
    letters = sorted(b"".join(_CORNERS_OF_REGION.findall(land)).translate(None, b"\1\2\3"))
    return len(letters) % 2 == 0 and letters == _PAIRED_LETTERS[: len(letters)]
