"""`target=proofs`: exact values for what self-play meets, and for what their proofs meet."""

from random import Random
from typing import Annotated, ClassVar

import _sprouts_core as core
from pydantic import Field, PrivateAttr

from sprouts_rl.arena import is_graded
from sprouts_rl.game.position import Position, count_moves
from sprouts_rl.game.random_play import random_child
from sprouts_rl.nets.tensor_file import Tensors, section, with_prefix
from sprouts_rl.solver import BudgetExceeded
from sprouts_rl.solver.budget import make_budget
from sprouts_rl.training.proof_memory import ProofMemory
from sprouts_rl.training.samples import CLASSES, Samples, Valuation
from sprouts_rl.training.targets import SharedTarget, rules_solved

_MEGABYTES = 512
_LEAST_ROOT_LIVES = 22

# Proofs meet far more small positions than large ones, so those below a size are thinned out.
_LEAST_LIVES = 15
_ALL_KEPT_LIVES = {"nimber": 19, "outcome": 26}
_THINNING_PER_LIFE = 1.5

LOST, WON = 0, 1


class ProvedPositions(SharedTarget):
    """configs/target/proofs.yaml explains the fields."""

    nodes_per_sample: Annotated[float, Field(gt=0, le=10_000)]
    nodes_per_proof: Annotated[int, Field(ge=1, le=10_000_000)]
    _memories: dict[str, ProofMemory] = PrivateAttr(default_factory=dict)  # By rule set.
    _children_tried: ClassVar[int] = 6  # Of each lost position, for the most deceptive.

    def __call__(self, samples: Samples) -> Samples:
        roots = [position for position in samples.positions if position.lives >= _LEAST_ROOT_LIVES]
        if not roots:
            return samples
        memory = self._memory(rules_solved(roots[0].rules, samples.valuation))
        solver, earlier = memory.solvers()
        settled = self._settle(solver, roots, samples.valuation, len(samples))
        new = _met_in_proofs(solver, earlier, samples, self._children_tried)
        memory.add(solver)
        samples = samples.relabelled({p: v for p, v in settled.items() if not is_graded(p)})
        return samples.with_labelled(new)

    def state(self) -> Tensors:
        parts = (with_prefix(rules, memory.state()) for rules, memory in self._memories.items())
        return {name: tensor for part in parts for name, tensor in part.items()}

    def restore(self, state: Tensors) -> None:
        self._memories.clear()
        for rules in {name.partition(".")[0] for name in state}:
            self._memory(rules).restore(section(rules, state))

    def _memory(self, rules: str) -> ProofMemory:
        return self._memories.setdefault(rules, ProofMemory(rules))

    def _in_order(self, roots: list[Position], valuation: Valuation) -> list[Position]:
        """Those with few moves for their size go first: their proofs settle more large ones."""
        return sorted(roots, key=lambda root: count_moves(root) / root.lives)

    def _settle(
        self, solver: core.Solver, roots: list[Position], valuation: Valuation, samples: int
    ) -> dict[Position, int]:
        budget = make_budget(
            nodes=self.nodes_per_proof, seconds=None, megabytes=_MEGABYTES, threads=1
        )
        settled, nodes_left = {}, self.nodes_per_sample * samples
        for root in self._in_order(roots, valuation):
            try:
                if valuation == "nimber":
                    settled[root], nodes = solver.nimber(root._code, budget, None)
                else:
                    (wins,), nodes = solver.wins([root._code], budget, None)
                    settled[root] = int(wins)
            except BudgetExceeded:
                nodes = self.nodes_per_proof
            if (nodes_left := nodes_left - nodes) <= 0:
                break
        return settled


def _met_in_proofs(
    solver: core.Solver, earlier: core.Solver, samples: Samples, children_tried: int
) -> dict[Position, int]:
    """Some of what `solver` has proved and `earlier` does not know."""
    rules, valuation = samples.positions[0].rules, samples.valuation
    met, own, rng = {}, set(samples.positions), samples.random()
    for code, value in solver.facts(_LEAST_LIVES):
        position = Position(code, rules)
        share = _THINNING_PER_LIFE ** (position.lives - _ALL_KEPT_LIVES[valuation])
        is_new = rng.random() < share and position not in own and earlier.recall(code) != value
        if is_new and not is_graded(position):
            met[position] = value % CLASSES[valuation] if valuation == "nimber" else min(value, WON)
    if (rules, valuation) == ("misere", "outcome"):  # Such a proof lists only lost positions.
        assert samples.network is not None
        evaluator = samples.network.evaluator("outcome")
        children = [deceptive_child(lost, evaluator, children_tried, rng) for lost in met]
        met |= {child: WON for child in children if child is not None and not is_graded(child)}
    return met


def deceptive_child(
    lost: Position, evaluator: core.Evaluator, tried: int, rng: Random
) -> Position | None:
    """Of some of its children, all of which are won, the one that most seems lost too."""
    children = [random_child(lost, rng) for _ in range(tried)]
    if not (children := [child for child in children if not child.is_over]):
        return None
    return children[int(evaluator.values([c._code for c in children])[:, LOST].argmax())]
