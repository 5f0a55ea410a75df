"""One iteration's self-play on one worker: its actors, and when they stop."""

import random
import threading

from sprouts_rl.nets.checkpoint import Checkpoint
from sprouts_rl.nets.valuations import Valuation
from sprouts_rl.training.config import TrainConfig
from sprouts_rl.training.samples import Samples
from sprouts_rl.training.self_play import SelfPlay

# Samples for each that the learner draws. More would go unseen, would slow the learner, and would
# fill the memory while it waits for a lost worker.
_MOST_FOR_EACH_LEARNED = 2


class Round:
    def __init__(
        self, config: TrainConfig, iteration: int, network: Checkpoint, device: str, actors: int
    ) -> None:
        self.learned = threading.Event()
        self.abandoned = threading.Event()
        self._config = config
        self._iteration = iteration
        self._network = network
        self._device = device
        self._counts = [0] * actors  # Of samples.

    def act(self, self_play: SelfPlay, index: int, rng: random.Random) -> list[Samples]:
        """Each actor calls this on a thread of its own, and plays until the round is over."""
        if self._is_over():
            return []
        rules = self._config.rules
        actors = {
            valuation: self_play.actor(
                self._network.evaluator(valuation, self._device),
                valuation,
                rules,
                rng.getrandbits(64),
            )
            for valuation in self._network.valuations
        }
        counts: dict[Valuation, int] = dict.fromkeys(actors, 0)
        while not self._is_over():
            valuation = min(counts, key=counts.__getitem__)
            start = self._config.curriculum.opening(self._iteration, rules, valuation, rng)
            # A game counts for at least one, since small boards run out of new positions.
            counts[valuation] = max(counts[valuation] + 1, actors[valuation].play(start))
            self._counts[index] = sum(counts.values())
        return [actor.samples() for actor in actors.values()]

    def _is_over(self) -> bool:
        learner, count = self._config.learner, sum(self._counts)
        plenty = count >= _MOST_FOR_EACH_LEARNED * learner.drawn_per_iteration
        complete = count >= learner.samples_per_iteration and (self.learned.is_set() or plenty)
        return complete or self.abandoned.is_set()
