"""The benchmarks of workers and of memory, cut short."""

from dataclasses import replace

from sprouts_rl.bench import distributed, memory
from sprouts_rl.nets.checkpoint import Checkpoint
from sprouts_rl.training.config import composed_config
from sprouts_rl.training.trainer import Trainer


def test_the_engine_is_weighed_after_each_tenth_of_its_games(monkeypatch):
    monkeypatch.setattr(memory, "_GAMES", 10)
    monkeypatch.setattr(memory, "_BUDGETS", ({"nodes": 1},))
    (line,) = memory.report(None)
    readings = [int(reading) for reading in line.partition(": ")[2].split(",")]
    assert len(readings) == 10 and min(readings) > 10


def test_the_estimate_of_scaling_agrees_with_a_case_worked_by_hand():
    # N workers learn in 1/N + 0.02 (N - 1) s, which is least at 7: 0.263 s.
    one = distributed._Costs(1000, 2, 1, 1, 0, 0, 0, 0)
    two = replace(one, samples=2000, learning_seconds=0.5)
    estimate = distributed._estimate(one, two, bandwidth=1e9, latency=0.01 / 16)
    assert "fastest with 7 workers, at 3.8x; self-play is 13x with 8" in estimate


def test_the_distributed_benchmark_can_start_from_the_shipped_network():
    config = composed_config(distributed._as_in_a_long_run())
    trainer = Trainer(config)
    trainer.start_from(config.init_from)
    assert trainer.checkpoint().model == Checkpoint.load(config.init_from).model
