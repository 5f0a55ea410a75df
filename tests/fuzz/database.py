"""Any file is refused with a ValueError, or loads, and then saves as one that loads again."""

import tempfile
from pathlib import Path


def check(data):
    from sprouts_rl import Solver

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "fuzzed.spr")
        for rules in ("normal", "misere"):
            path.write_bytes(data)
            solver = Solver()
            try:
                solver.load(path, rules)
            except ValueError:
                continue
            saved = solver.save(path, rules)
            assert Solver().load(path, rules) <= saved


if __name__ == "__main__":
    from campaign import fuzz

    fuzz(check, "sprouts_rl.solver")
