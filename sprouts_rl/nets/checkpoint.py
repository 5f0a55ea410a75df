"""A network's weights, with all that is needed to rebuild it."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self

import _sprouts_core as core

from sprouts_rl.files import PathLike
from sprouts_rl.nets.tensor_file import Tensors, read_tensors, write_tensors

if TYPE_CHECKING:
    from sprouts_rl.nets.model import Network

FORMAT_VERSION = 1

# In a run folder: the checkpoint that it stands for, its best, and the folder of earlier ones.
LATEST = "latest.safetensors"
BEST = "best.safetensors"
SNAPSHOTS = "checkpoints"

# What a search takes a node to be: a land with a nimber, or a whole position that is lost or won.
Valuation = Literal["nimber", "outcome"]

# The valuations that each kind of head learns. It plays by the first.
HEADS: dict[str, tuple[Valuation, ...]] = {
    "nimber": ("nimber",),
    "winloss": ("outcome",),
    "hybrid": ("outcome", "nimber"),
}
CLASSES: dict[Valuation, int] = {"nimber": core.NIMBER_CLASSES, "outcome": 2}

_NATIVE_ENCODER = "sprouts_rl.nets.encoders.CornerEncoder"
_NATIVE_WIDTH_STEP = 16


@dataclass(frozen=True)
class Checkpoint:
    rules: str
    model: dict[str, Any]  # `encoder` (a `_target_` and its arguments) and `head`.
    tensors: Tensors
    training: dict[str, Any] = field(default_factory=dict)  # How it came about.

    @classmethod
    def load(cls, path: PathLike) -> Self:
        tensors, about = read_tensors(path, "checkpoint", FORMAT_VERSION)
        check_encoding(path, about)
        return cls(about["rules"], about["model"], tensors, about["training"])

    def save(self, path: PathLike) -> None:
        about: dict[str, Any] = {
            "rules": self.rules,
            "model": self.model,
            "training": self.training,
        }
        about["encoding"] = core.ENCODING_VERSION
        write_tensors(path, "checkpoint", FORMAT_VERSION, self.tensors, about)

    @property
    def valuations(self) -> tuple[Valuation, ...]:
        return HEADS[self.model["head"]]

    @property
    def runs_natively(self) -> bool:
        encoder = self.model["encoder"]
        return encoder["_target_"] == _NATIVE_ENCODER and not encoder["width"] % _NATIVE_WIDTH_STEP

    def evaluator(self, valuation: Valuation | None = None, device: str = "cpu") -> core.Evaluator:
        """For one thread's search: in the core if it can be, and through torch otherwise."""
        valuation = valuation or self.valuations[0]
        kind = core.Valuation[valuation.upper()]
        if self.runs_natively:
            return core.NativeEvaluator(core.Weights(self.tensors), kind)
        network = self.network().to(device)
        return core.PythonEvaluator(kind, lambda arrays: network.predict(arrays, valuation))

    def network(self) -> "Network":
        from sprouts_rl.nets.model import Network  # Imports torch.

        network = Network(**self.model)
        network.load_tensors(self.tensors)
        return network.eval()


def load_checkpoint(path: PathLike) -> Checkpoint:
    """From a file or a run folder."""
    path = Path(path).expanduser()
    return Checkpoint.load(path / LATEST if path.is_dir() else path)


def snapshots_of(run: Path) -> dict[int, Path]:
    """By iteration, oldest first."""
    files = (run / SNAPSHOTS).glob("*.safetensors")
    return dict(sorted((int(file.stem), file) for file in files if file.stem.isdecimal()))


def check_encoding(path: PathLike, about: dict[str, Any]) -> None:
    if about.get("encoding") != core.ENCODING_VERSION:
        raise ValueError(
            f"{path} uses graph encoding {about.get('encoding')}, and this release has"
            f" encoding {core.ENCODING_VERSION}: upgrade sprouts-rl"
        )
