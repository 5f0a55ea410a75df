"""An engine's memory over many games."""

import random
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import psutil  # type: ignore[import-untyped]

from sprouts_rl.agents.engine_process import OWN_ENGINE, EngineProcess
from sprouts_rl.bench.common import Options
from sprouts_rl.game import Position

_GAMES = 10_000
_READINGS = 10
_SPOTS = (4, 12)
_BUDGETS: tuple[dict[str, Any], ...] = ({"seconds": 0.003}, {"nodes": 5})
_TIMEOUT = 60


def report(_options: Options) -> Iterator[str]:
    for budget in _BUDGETS:
        flags = [f"--{name}={value}" for name, value in budget.items()]
        with closing(EngineProcess([*OWN_ENGINE, "default", "--seed=0", *flags])) as engine:
            readings = ", ".join(f"{size >> 20}" for size in _resident_bytes(engine))
        yield f"engine {' '.join(flags)}, MB after each {_GAMES // _READINGS:,} games: {readings}"


def _resident_bytes(engine: EngineProcess) -> Iterator[int]:
    rng = random.Random(0)
    for _ in range(_READINGS):
        for _ in range(_GAMES // _READINGS):
            _play_against_chance(engine, rng)
        yield psutil.Process(engine.pid).memory_info().rss


def _play_against_chance(engine: EngineProcess, rng: random.Random) -> None:
    position = Position.start(rng.randint(*_SPOTS))
    engine_moves = rng.random() < 0.5
    while not position.is_over:
        if engine_moves:
            answer = engine.ask({"op": "move", "position": str(position)}, _TIMEOUT)
            position = Position.parse(answer["position"])
        else:
            position = rng.choice(position.children())
        engine_moves = not engine_moves
