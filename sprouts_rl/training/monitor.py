"""What is shown of a run while it goes on: curves, and grades against the solver."""

from collections.abc import Mapping
from pathlib import Path

from sprouts_rl.agents.bot import network_alone
from sprouts_rl.arena import BandGrade, grade
from sprouts_rl.arena.gauntlet import elo_leads
from sprouts_rl.arena.suite import MAX_LIVES, suite_with_progress
from sprouts_rl.nets.checkpoint import Checkpoint
from sprouts_rl.training.curves import Curves
from sprouts_rl.training.trainer import Trainer


class Monitor:
    def __init__(self, folder: Path, trainer: Trainer) -> None:
        self._trainer = trainer
        config = trainer.config
        max_lives = min(MAX_LIVES, config.curriculum.last_lives)
        self._suite, _ = suite_with_progress(config.rules, config.monitor.positions, max_lives, 0)
        # Points past the saved state belong to work that was lost.
        self._curves = Curves(folder, trainer.iteration + 1 if trainer.iteration else 0)

    def record(self, figures: Mapping[str, float]) -> None:
        self._curves.add_figures(self._trainer.iteration, figures)

    def grade(self, network: Checkpoint) -> dict[str, BandGrade]:
        """With no search and no solver. The suite is never trained on."""
        return grade(network_alone(network), self._suite)

    def review(self, network: Checkpoint) -> dict[str, BandGrade]:
        """Grade the run's present network, and record how it does."""
        grades = self.grade(network)
        self.record({f"accuracy/{band}_lives": g.accuracy for band, g in grades.items()})
        if games := self._trainer.config.monitor.gauntlet_games:
            leads = elo_leads(network_alone(network), network.rules, games)
            self.record({f"elo/against_{name}": lead for name, lead in leads.items()})
        return grades
