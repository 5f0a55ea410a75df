"""What both environments share: a position whose children are the actions."""

import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sprouts_rl.envs.film import Film
from sprouts_rl.envs.observations import Observation, Observer, make_observer
from sprouts_rl.game import Position

RENDER_MODES = ["ansi", "human", "rgb_array"]


class IllegalActionWarning(UserWarning):
    """An action outside the mask was played, and lost the game."""


class TooManyMoves(ValueError):
    """A position has more children than the action space has actions."""


def default_max_moves(spots: int) -> int:
    """Enough for every position of the small games, and far more than random games reach."""
    return max(16, spots**3)


class Board:
    def __init__(
        self, spots: int, rules: str, max_moves: int | None, observation: str, on_illegal: str
    ) -> None:
        self.start = Position.start(spots, rules)
        self.max_moves = default_max_moves(spots) if max_moves is None else max_moves
        if self.max_moves < 1:
            raise ValueError(f"max_moves must be at least 1, not {max_moves}")
        if on_illegal not in ("forfeit", "raise"):
            raise ValueError(f"on_illegal must be 'forfeit' or 'raise', not {on_illegal!r}")
        self.observer: Observer = make_observer(observation, self.start, self.max_moves)
        self._on_illegal = on_illegal
        self._film = Film(spots, rules)
        self.move_to(self.start)

    def reset(self, options: dict[str, Any] | None) -> None:
        """`options={"position": ...}` starts in mid-game, from a Position or its text."""
        position = (options or {}).get("position", self.start)
        if isinstance(position, str):
            position = Position.parse(position, self.start.rules)
        if position.rules != self.start.rules or not 0 < position.lives <= self.start.lives:
            raise ValueError(
                f"the position must have {self.start.rules} rules and 1 to {self.start.lives} lives"
            )
        self.move_to(position)
        self._film.restart(position)

    def move_to(self, position: Position) -> None:
        children = position.children()
        if len(children) > self.max_moves:
            raise TooManyMoves(
                f"{position} has {len(children)} moves, but max_moves is {self.max_moves}: raise it"
            )
        self.position = position
        self.children = children
        self._film.add(position)

    def child_for(self, action: int) -> Position | None:
        """None if the action forfeits the game."""
        if 0 <= action < len(self.children):
            return self.children[action]
        problem = f"only actions that the action mask allows are legal, and {action} is not one"
        if self._on_illegal == "raise":
            raise ValueError(problem)
        # The text is constant, so that Python shows it once and not for each action.
        warnings.warn(
            "an action outside the action mask forfeits the game; see info['illegal_action']",
            IllegalActionWarning,
            stacklevel=3,
        )
        return None

    @property
    def last_mover_reward(self) -> float:
        """For the player who has just moved."""
        if not self.position.is_over:
            return 0.0
        return -1.0 if self.position.rules == "misere" else 1.0

    def mask(self) -> NDArray[np.int8]:
        return (np.arange(self.max_moves) < len(self.children)).astype(np.int8)

    def observe(self) -> Observation:
        return self.observer.observe(self.position)

    def render(self, mode: str | None) -> str | NDArray[np.uint8] | None:
        if mode == "rgb_array":
            return self._film.frame()
        moves = (f"{action:>4}  {child}" for action, child in enumerate(self.children))
        state = (
            f"{self.position.lives} lives; the actions lead to:" if self.children else "game over"
        )
        text = "\n".join([f"{self.position}  ({self.position.rules} play) {state}", *moves])
        if mode == "human":
            print(text)
        return text if mode == "ansi" else None


def check_render_mode(mode: str | None) -> None:
    if mode is not None and mode not in RENDER_MODES:
        raise ValueError(f"render_mode must be one of {RENDER_MODES}, not {mode!r}")
