"""The network: an encoder and its heads. csrc/net/forward.cpp follows this definition."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn

from sprouts_rl.nets.checkpoint import HEADS, Valuation
from sprouts_rl.nets.encoders import Encoder
from sprouts_rl.nets.graph import Graph
from sprouts_rl.nets.heads import LandReadout, Logits, NimberHead, OutcomeHead
from sprouts_rl.nets.tensor_file import Tensors


class Network(nn.Module):
    def __init__(self, encoder: Mapping[str, Any], head: str) -> None:
        super().__init__()
        self.encoder = _build_encoder(**encoder)
        width = self.encoder.width
        self.lands = LandReadout(width)
        self.nimber = NimberHead(width) if "nimber" in HEADS[head] else None
        self.outcome = (
            OutcomeHead(width, with_nimbers=self.nimber is not None)
            if "outcome" in HEADS[head]
            else None
        )

    def forward(self, graph: Graph, valuation: Valuation) -> Logits:
        encoded = self.lands(self.encoder(graph), graph)
        if valuation == "nimber" and self.nimber is not None:
            return self.nimber.forward(encoded)
        if valuation == "nimber" or self.outcome is None:
            raise ValueError(f"this network has no {valuation} head")
        if self.nimber is None:
            return self.outcome.forward(encoded, None)
        return self.outcome.forward(encoded, self.nimber.value(encoded.lands).detach().softmax(1))

    @property
    def device(self) -> torch.device:
        return self.lands.mix.weight.device

    @torch.inference_mode()
    def predict(
        self, arrays: Mapping[str, NDArray[Any]], valuation: Valuation
    ) -> NDArray[np.float32]:
        """Probabilities for the graph's moves or, if it has none, for its positions."""
        values, moves = self(Graph.from_arrays(arrays, self.device), valuation)
        logits: torch.Tensor = moves if len(moves) else values
        return logits.softmax(dim=1).cpu().numpy()

    def tensors(self) -> Tensors:
        return {name: value.cpu().numpy().copy() for name, value in self.state_dict().items()}

    def load_tensors(self, tensors: Tensors) -> None:
        self.check_fit(tensors)
        self.load_state_dict({name: torch.tensor(value) for name, value in tensors.items()})

    def check_fit(self, tensors: Tensors) -> None:
        wanted = {(name, tuple(value.shape)) for name, value in self.state_dict().items()}
        if misfits := wanted ^ {(name, value.shape) for name, value in tensors.items()}:
            raise ValueError(f"the weights do not fit this network, at {min(misfits)[0]:.200}")


def loaded_network(model: Mapping[str, Any], tensors: Tensors) -> Network:
    with torch.device("meta"):  # Shapes alone, since a file may describe a network of any size.
        Network(**model).check_fit(tensors)
    network = Network(**model)
    network.load_tensors(tensors)
    return network


def seeded_network(model: Mapping[str, Any], seed: int) -> Network:
    """With random weights, leaving torch's own random state as it was."""
    with torch.random.fork_rng(devices=[]):
        torch.default_generator.manual_seed(seed)
        return Network(**model)


def _build_encoder(_target_: str, **arguments: Any) -> Encoder:
    """Unlike Hydra's `instantiate`, this calls nothing but an Encoder: checkpoints name it too."""
    module, _, name = _target_.rpartition(".")
    if ".__main__" in module:
        raise ValueError(f"{_target_} is in a program, which importing would run")
    try:
        encoder = getattr(import_module(module), name)
    except (ImportError, AttributeError, TypeError, ValueError) as error:
        raise ValueError(f"cannot import the encoder {_target_}: {error}") from None
    if not (isinstance(encoder, type) and issubclass(encoder, Encoder)):
        raise ValueError(f"{_target_} is not a subclass of sprouts_rl.nets.encoders.Encoder")
    try:
        return encoder(**arguments)
    except (TypeError, RuntimeError) as error:
        raise ValueError(f"bad arguments for the encoder: {error!s:.200}") from None
