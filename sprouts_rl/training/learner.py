"""Gradient steps, and the running average of the weights that plays."""

import copy
import math
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from sprouts_rl.nets.graph import Graph
from sprouts_rl.nets.model import Network
from sprouts_rl.nets.tensor_file import Tensors, check_like, count_in, section, with_prefix
from sprouts_rl.training.config import LearnerConfig
from sprouts_rl.training.muon import Muon
from sprouts_rl.training.replay import Batch
from sprouts_rl.training.team import Team

_WARMUP_STEPS = 50
_DECAY_STEPS = 1000  # The rate falls with the root of the steps, so it needs no end date.
_WEIGHT_DECAY = 0.01
_ADAM_SHARE_OF_RATE = 0.2
_MAX_GRADIENT_NORM = 2.0


class Learner:
    """Workers add up their gradients and then all take the same step, so weights never travel."""

    def __init__(self, network: Network, config: LearnerConfig, team: Team) -> None:
        self.network = network
        self.average = copy.deepcopy(network).requires_grad_(False)
        self.steps = 0
        self._config = config
        self._team = team
        linear = [module for module in network.modules() if isinstance(module, nn.Linear)]
        matrices = {module.weight for module in linear if module.out_features > 16}
        self._muon = Muon(p for p in network.parameters() if p in matrices)
        self._others = [p for p in network.parameters() if p not in matrices]
        self._adam = torch.optim.AdamW(self._others, weight_decay=0, foreach=True)

    def step(self, batches: Sequence[Batch]) -> dict[str, float]:
        """One update from a batch for each valuation. Returns the losses."""
        self.network.zero_grad()
        parts = {}
        for batch in batches:
            value, policy = self._losses(batch)
            torch.autograd.backward(value + self._config.policy_weight * policy)
            parts[f"{batch.valuation}_value"] = value.detach()
            parts[f"{batch.valuation}_policy"] = policy.detach()
        self._team.add_up([*parts.values(), *self._gradients()])
        norm = nn.utils.clip_grad_norm_(self.network.parameters(), _MAX_GRADIENT_NORM, foreach=True)
        losses = {name: loss.item() for name, loss in parts.items()}
        if not math.isfinite(sum(losses.values()) + norm.item()):
            raise self._divergence("the loss is")
        self.steps += 1
        rate = self._learning_rate()
        self._muon.step(rate, _WEIGHT_DECAY)
        self._adam.param_groups[0]["lr"] = _ADAM_SHARE_OF_RATE * rate
        self._adam.step()
        self._update_average()
        return losses

    def check_finite(self) -> None:
        """A step can overflow although its loss did not, and its result must not be saved."""
        if not all(np.isfinite(tensor).all() for tensor in self.state().values()):
            raise self._divergence("the weights are")

    def state(self) -> Tensors:
        optimizers = {f"muon.{index}": m for index, m in enumerate(self._muon.momenta)}
        for index, moments in self._adam.state_dict()["state"].items():
            optimizers |= {f"adam.{index}.{name}": value for name, value in moments.items()}
        return {
            **with_prefix("network", self.network.tensors()),
            **with_prefix("average", self.average.tensors()),
            **{name: value.cpu().numpy() for name, value in optimizers.items()},
            "steps": torch.tensor(self.steps).numpy(),
        }

    def restore(self, state: Tensors) -> None:
        check_like(state, {n: t for n, t in self.state().items() if not n.startswith("adam.")})
        self.network.load_tensors(section("network", state))
        self.average.load_tensors(section("average", state))
        self.steps = count_in(state, "steps")
        for index, momentum in enumerate(self._muon.momenta):
            momentum.copy_(torch.tensor(state[f"muon.{index}"]))
        adam = self._adam.state_dict()
        for index, parameter in enumerate(self._others):
            if moments := section(f"adam.{index}", state):  # There are none before its first step.
                adam["state"][index] = _adam_state(moments, parameter)
        self._adam.load_state_dict(adam)

    def _divergence(self, what_is: str) -> FloatingPointError:
        return FloatingPointError(
            f"{what_is} no longer finite after {self.steps} steps. Run the same command with"
            f" learner.learning_rate below {self._config.learning_rate:g}"
        )

    def _gradients(self) -> list[Tensor]:
        """Zeros where this worker's part gave none, since another's may have."""
        trained = [parameter for parameter in self.network.parameters() if parameter.requires_grad]
        gradients = [torch.zeros_like(p) if p.grad is None else p.grad for p in trained]
        for parameter, gradient in zip(trained, gradients, strict=True):
            parameter.grad = gradient
        return gradients

    def _losses(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """This worker's part of the means over the whole batch."""
        device = self.network.device
        values, moves = self.network(Graph.from_arrays(batch.arrays, device), batch.valuation)

        def cross_entropy(logits: Tensor, targets: Tensor) -> Tensor:
            return functional.cross_entropy(logits, targets.to(device), reduction="sum")

        return (
            cross_entropy(values, torch.from_numpy(batch.values)) / batch.all_positions,
            cross_entropy(moves, torch.from_numpy(batch.move_values)) / max(1, batch.all_moves),
        )

    def _learning_rate(self) -> float:
        warmed = min(1, self.steps / _WARMUP_STEPS)
        return self._config.learning_rate * warmed / math.sqrt(1 + self.steps / _DECAY_STEPS)

    @torch.no_grad()
    def _update_average(self) -> None:
        # Early on, when the weights change fast, the average looks back less far.
        share = 1 / min(self._config.average_steps, 1 + self.steps / 10)
        for mean, weight in zip(self.average.parameters(), self.network.parameters(), strict=True):
            mean.lerp_(weight, share)
        for kept, buffer in zip(self.average.buffers(), self.network.buffers(), strict=True):
            kept.copy_(buffer)


def _adam_state(moments: Tensors, parameter: Tensor) -> dict[str, Tensor]:
    like = parameter.detach().cpu().numpy()
    examples: Tensors = {"step": np.zeros((), np.float32), "exp_avg": like, "exp_avg_sq": like}
    check_like(moments, examples)
    if moments["step"] < 0 or (moments["exp_avg_sq"] < 0).any():
        raise ValueError("Adam's state is out of range")
    return {name: torch.tensor(moments[name]) for name in examples}
