"""An installed wheel solves and plays, with the data inside it and without torch."""

import json
import subprocess
import sys

import sprouts_rl
from sprouts_rl import Position, Solver, load_agent
from sprouts_rl.agents.engine_process import OWN_ENGINE

assert "site-packages" in sprouts_rl.__file__, "this is the checkout, not a wheel"

solver = Solver(threads=2)
assert [solver.nimber(Position.start(n)) for n in range(1, 12)] == [0, 0, 1, 1, 1, 0, 0, 0, 1, 1, 1]
assert [n for n in range(1, 10) if solver.wins(Position.start(n, "misere"))] == [1, 5, 6]

for rules in ("normal", "misere"):  # The first player wins both from five spots.
    network = load_agent("default", solver=False, search=False, seconds=None, seed=0)
    assert not solver.wins(network.choose(Position.start(5, rules)))

request = json.dumps({"op": "move", "position": "0*15"})
engine = subprocess.run(
    [*OWN_ENGINE, "default"], input=request, stdout=subprocess.PIPE, text=True, check=True
)
assert json.loads(engine.stdout)["proved"]  # By the book.
assert "torch" not in sys.modules
