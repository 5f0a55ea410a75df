"""Devices and memory."""

import ctypes
import platform

import psutil  # type: ignore[import-untyped]
import torch

_M_TRIM_THRESHOLD = -1
_M_MMAP_THRESHOLD = -3


def choose_device(name: str, worker: int = 0, workers_here: int = 1) -> torch.device:
    """`auto` passes over MPS, which is untested, and unlikely to help with graphs this small."""
    if name == "auto":
        name = "cuda" if torch.cuda.is_available() else "cpu"
    if name != "cpu" and not (torch.cuda if name == "cuda" else torch.backends.mps).is_available():
        raise ValueError(f"device={name} is not available on this machine; try device=cpu")
    if name != "cuda":
        return torch.device(name)
    if workers_here > (gpus := torch.cuda.device_count()):
        raise ValueError(
            f"each worker needs a GPU of its own, and this machine has {gpus} for {workers_here}:"
            f" use --nproc-per-node={gpus}, or device=cpu"
        )
    return torch.device(name, worker)


def memory_in_use(device: torch.device) -> dict[str, float]:
    """Figures for the curves."""
    used = {"resident": psutil.Process().memory_info().rss}
    if device.type == "cuda":
        used["cuda"] = torch.cuda.memory_reserved(device)
    return {f"memory/{name}_megabytes": size / 2**20 for name, size in used.items()}


def keep_freed_memory() -> None:
    """glibc hands each large tensor back to the system, and then faults it in again."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_TRIM_THRESHOLD, 256 << 20)
        libc.mallopt(_M_MMAP_THRESHOLD, 32 << 20)
