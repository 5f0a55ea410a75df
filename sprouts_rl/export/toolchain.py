"""Compiling the core with Zig's Clang, which reaches every target from any machine."""

import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path

from sprouts_rl.cores import count_cores

SOURCES = Path(__file__).resolve().parents[1] / "csrc"

_PARTS = ("game", "solver", "net", "search", "bot", "protocol", "standalone")
_KERNELS = SOURCES / "net" / "kernels.cpp"
_FLAGS = ("-std=c++20", "-O2", "-g0", "-fno-exceptions", "-fno-rtti", "-fvisibility=hidden")
_SAME_ROUNDING = "-ffp-contract=off"
_X86_KERNELS = {"kAvx2Kernels": "x86_64_v3", "kAvx512Kernels": "x86_64_v4"}


class Toolchain:
    """Zig keeps what it compiles, so only the first export for a target is slow."""

    def __init__(self, triple: str, scratch: Path, flags: Sequence[str] = ()) -> None:
        if find_spec("ziglang") is None:
            raise ValueError("this format needs a compiler: pip install 'ziglang~=0.17.1'")
        self._triple = triple
        self._scratch = scratch
        self._flags = flags

    def compile_core(self) -> list[Path]:
        """As one file, since the standard headers cost more than any file of ours."""
        sources = [file for part in _PARTS for file in sorted((SOURCES / part).glob("*.cpp"))]
        core = self._scratch / "core.cpp"
        core.write_text(
            "".join(f'#include "{f.parent.name}/{f.name}"\n' for f in sources if f != _KERNELS)
        )
        is_x86 = self._triple.startswith("x86_64")
        jobs = [(core, "core", [_SAME_ROUNDING, *(["-DSPROUTS_X86_KERNELS"] if is_x86 else [])])]
        for name, cpu in {
            "kPortableKernels": "baseline",
            **(_X86_KERNELS if is_x86 else {}),
        }.items():
            jobs.append((_KERNELS, name, [f"-DSPROUTS_KERNELS={name}", f"-mcpu={cpu}"]))
        with ThreadPoolExecutor(count_cores()) as pool:
            return list(pool.map(lambda job: self.compile(*job), jobs))

    def compile(self, source: Path, name: str, flags: Sequence[str] = ()) -> Path:
        output = self._scratch / f"{source.parent.name}-{name}.o"
        self._run(*flags, *self._flags, "-I", str(SOURCES), "-c", str(source), "-o", str(output))
        return output

    def link(self, objects: Sequence[Path], output: Path, flags: Sequence[str] = ()) -> None:
        """In the scratch folder, since a linker may leave other files beside its output."""
        linked = self._scratch / output.name
        self._run(*self._flags, *flags, "-s", *map(str, objects), "-o", str(linked))
        output.write_bytes(linked.read_bytes())
        output.chmod(0o755)

    def _run(self, *arguments: str) -> None:
        command = [sys.executable, "-m", "ziglang", "c++", "-target", self._triple, *_FLAGS]
        done = subprocess.run([*command, *arguments], capture_output=True, text=True, check=False)
        if done.returncode != 0:
            errors = [line for line in done.stderr.splitlines() if "error" in line]
            raise ValueError("\n".join(["the compiler failed:", *errors[:5]]))
