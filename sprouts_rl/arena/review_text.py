"""A review in words."""

from collections.abc import Sequence

from sprouts_rl.arena.review import MoveReview, Verdict
from sprouts_rl.game.records import Record
from sprouts_rl.game.records.wgosa_syntax import WINNERS


def heading(number: int, record: Record) -> str:
    parts = [f"Game {number}: {record.spots} spots", f"{record.rules} play"]
    if record.players:
        names = " against ".join(record.players)
        parts.append("".join(c if c.isprintable() else "?" for c in names))
    if record.winner is not None:
        parts.append(f"won by {WINNERS[record.winner]}")
    return ", ".join(parts)


def rows(moves: Sequence[MoveReview]) -> list[list[str]]:
    """The first is the header."""
    table = [["move", "by", "played", "winning after it", ""]]
    table.append(["", "", "(start)", _verdict(moves[0].before, to_move=0), ""])
    for number, move in enumerate(moves, start=1):
        remark = f"{kind_of_mistake(move)}; better: {move.better.text}" if move.better else ""
        remark = "too large to judge" if move.is_guess else remark
        verdict = _verdict(move.after, to_move=number % 2)
        table.append([str(number), WINNERS[1 - number % 2], move.played.text, verdict, remark])
    return table


def kind_of_mistake(move: MoveReview) -> str:
    return "mistake" if move.is_proved_mistake else "likely mistake"


def _verdict(verdict: Verdict, to_move: int) -> str:
    leader = WINNERS[to_move if verdict.win_chance >= 0.5 else 1 - to_move]
    chance = min(0.99, max(verdict.win_chance, 1 - verdict.win_chance))
    return f"{leader:<2} {'proved' if verdict.proved else f'estimated {chance:.0%}'}"
