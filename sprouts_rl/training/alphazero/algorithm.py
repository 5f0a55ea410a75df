"""Self-play to the end of each game, and then the learner's steps."""

import random
from collections.abc import Callable, Sequence

import numpy as np
import torch

from sprouts_rl.game import Position
from sprouts_rl.nets.checkpoint import Checkpoint
from sprouts_rl.nets.tensor_file import Tensors
from sprouts_rl.nets.valuations import Valuation
from sprouts_rl.training.alphazero.buffer import Example, ExampleBuffer, compact
from sprouts_rl.training.alphazero.selection import SELECTIONS
from sprouts_rl.training.alphazero.simulator import Simulator
from sprouts_rl.training.alphazero.tree import Floats, search
from sprouts_rl.training.config import AlphaZeroConfig, TrainConfig


def play_games(
    starts: Sequence[Position],
    simulator: Simulator,
    config: AlphaZeroConfig,
    rng: np.random.Generator,
) -> list[Example]:
    """Each position met is an example: of the search's policy there, and of the game's result."""
    examples: list[Example] = []
    positions = [start for start in starts if not start.is_over]
    histories: list[list[tuple[Position, Floats]]] = [[] for _ in positions]
    while positions:
        selections = [
            SELECTIONS[config.selection](r, config, rng) for r in simulator.roots(positions)
        ]
        search(selections, simulator.expand, config.simulations)
        positions, going_on = [], []
        for selection, history in zip(selections, histories, strict=True):
            action = selection.action(explore=len(history) < config.sampled_moves)
            history.append((selection.root.position, selection.policy_target()))
            child = selection.root.children[action]
            if child.position.is_over:
                examples += _examples(history, last_mover_won=child.value < 0)
            else:
                positions.append(child.position)
                going_on.append(history)
        histories = going_on
    return examples


def _examples(history: Sequence[tuple[Position, Floats]], *, last_mover_won: bool) -> list[Example]:
    return [
        Example(position, policy.astype(np.float16), won=last_mover_won == (moves_left % 2 == 0))
        for moves_left, (position, policy) in enumerate(reversed(history))
    ]


class AlphaZero:
    """The search is Python, which would starve a learner on another thread, so they take turns."""

    def __init__(self, config: TrainConfig, device: torch.device, threads: int) -> None:
        assert isinstance(config.algorithm, AlphaZeroConfig)
        self._config, self._settings = config, config.algorithm
        self._device, self._threads = device, threads
        self.buffers: dict[Valuation, ExampleBuffer] = {
            "outcome": ExampleBuffer(config.learner.buffer_size, config.rules)
        }

    def play_and_learn(
        self,
        iteration: int,
        network: Checkpoint,
        learn: Callable[[], None],
        rng_of_actor: Callable[[int], random.Random],
    ) -> dict[Valuation, Tensors]:
        torch.set_num_threads(self._threads)
        learn()
        config, games, rng = self._config, self._settings.games, rng_of_actor(0)
        simulator = Simulator(
            network.network().to(self._device), games, config.curriculum.max_spots
        )
        search_rng = np.random.default_rng(rng.getrandbits(64))
        examples: list[Example] = []
        while len(examples) < config.learner.samples_per_iteration:
            starts = [
                config.curriculum.opening(iteration, config.rules, "outcome", rng)
                for _ in range(games)
            ]
            examples += play_games(starts, simulator, self._settings, search_rng)
        return {"outcome": compact(examples)}
