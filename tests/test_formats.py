"""Files as releases stored them. They are never made again: see docs/contributing.md."""

import json
import shutil

import pytest
from helpers import CLI, ROOT, run, train_config

from sprouts_rl import Position, Solver, load_agent
from sprouts_rl.arena import read_suite
from sprouts_rl.data import SproutsDataset
from sprouts_rl.drawing import draw_game, to_dict
from sprouts_rl.game.records import read_records
from sprouts_rl.nets import load_network
from sprouts_rl.nets.checkpoint import load_checkpoint
from sprouts_rl.solver.book import verify_book
from sprouts_rl.training.earlier_defaults import ADDED_KEYS, earlier_defaults_in
from sprouts_rl.training.run import train

STORED = ROOT / "tests" / "formats" / "1"
ADDED = STORED.with_name("1-added")  # Kinds of file and of network that came after the first.
SECOND = STORED.with_name("2")
RUN_CONFIGS = json.loads((STORED / "run-configs.json").read_text())  # As a run's state holds them.


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(STORED, tmp_path / "stored")


def command(name):
    return (STORED / f"{name}.args").read_text().split()


@pytest.mark.parametrize("spec", ["run/latest.safetensors", "misere.safetensors", "bot"])
def test_a_network_gives_the_estimates_that_it_gave(spec):
    agent = load_agent(STORED / spec, search=False, solver=False, seconds=None)
    rules, position, estimates = json.loads((STORED / "estimates.json").read_text())[spec].values()
    then = {Position.parse(child, rules): chance for child, chance in estimates.items()}
    now = {move.child: move.win_chance for move in agent.analyze(Position.parse(position, rules))}
    assert now == pytest.approx(then, abs=1e-3) and len(set(then.values())) > 5


def test_a_bot_folder_still_has_its_book():
    bot = load_agent(STORED / "bot", seconds=None, nodes=0)
    assert bot.decide(Position.start(5))[1:] == (1, True)


def test_a_run_resumes(stored):
    result = run(CLI, *command("run"), "iterations=3", cwd=stored)
    assert "at iteration 2" in result.stderr
    assert load_checkpoint(stored / "run").training["iterations"] == 3


@pytest.mark.parametrize("overrides", RUN_CONFIGS)
def test_a_released_command_still_describes_its_run(overrides):
    saved, config = RUN_CONFIGS[overrides], train_config(*overrides.split())
    now = config.with_values(earlier_defaults_in(saved, config.identity)).identity
    assert {key: now[key] for key in saved} == saved
    assert all(now[key] == ADDED_KEYS[key] for key in now.keys() - saved.keys())


def test_a_run_resumes_twice_and_exports_but_takes_no_new_setting(stored):
    def resume(*overrides):
        return train(train_config(*command("run")[1:], f"run_dir={stored / 'run'}", *overrides))

    assert [resume(f"iterations={total}").iterations for total in (3, 4)] == [3, 4]
    assert load_checkpoint(stored / "run").model == load_checkpoint(STORED / "run").model
    with pytest.raises(ValueError, match=r"selfplay\.tolerance is 0\.7"):
        resume("selfplay.tolerance=0.7")
    assert run(CLI, "export", "checkpoint=run", "positions=5", cwd=stored).returncode == 0


def test_a_new_run_starts_from_a_released_checkpoint(stored):
    overrides = f"init_from={stored / 'run'}", f"run_dir={stored / 'new'}", "iterations=1"
    train(train_config(*command("run")[1:], *overrides))
    old, new = (load_checkpoint(stored / name) for name in ("run", "new"))
    assert new.model["encoder"]["_target_"].endswith("OrientedEncoder")
    land = [Position.parse("0.1aAa|1.2A")._code]
    assert new.evaluator().values(land) == pytest.approx(old.evaluator().values(land), abs=1e-5)


def without_intervals(results):
    """Those of the first release could fall as a player won more games."""
    return results | {"agents": [a | {"elo_low": 0, "elo_high": 0} for a in results["agents"]]}


def test_a_tournament_resumes_with_the_results_that_it_had(stored):
    results = stored / "tournament" / "results.json"
    then = json.loads(results.read_text())
    results.unlink()
    assert "after 4 games" in run(CLI, *command("tournament"), "games=4", cwd=stored).stderr
    assert without_intervals(json.loads(results.read_text())) == without_intervals(then)
    (stored / "tournament" / "event.json").unlink()  # Its games alone tell which version it is.
    assert run(CLI, *command("tournament"), "games=6", cwd=stored).returncode == 0
    assert len(read_records(stored / "tournament" / "games.jsonl")) == 6


def test_records_hold_the_same_games_and_curves():
    (written,), (drawn, crosses) = (read_records(STORED / f) for f in ("game.txt", "games.json"))
    assert written.moves == drawn.moves and written.players == ("Left", "Right")
    assert drawn.replay().position == Position.parse("0.AB|AB.1a1a")
    assert crosses.replay().position.lives == 8
    for record in (drawn, crosses):
        assert to_dict(draw_game(record)) == record.details["drawing"]


@pytest.mark.parametrize("rules", ["normal", "misere", "dead-loop", "brussels"])
def test_a_database_spares_the_solver_its_work(rules):
    start, solver = Position.start(2 if rules == "brussels" else 6, rules), Solver()
    solver.load(STORED / f"{rules}.spr", rules)
    cold = Solver()
    assert solver.wins(start) == cold.wins(start) and solver.nodes < cold.nodes


def test_a_suite_has_true_labels():
    problems, solver = read_suite(STORED / "suite.tsv"), Solver()
    assert len(problems) == 3
    for problem in problems:
        assert not any(map(solver.wins, problem.winning))
        assert all(map(solver.wins, problem.losing))


@pytest.mark.parametrize("name", ["oriented.safetensors", "gat.safetensors", "alphazero"])
def test_an_added_kind_of_network_gives_the_estimates_that_it_gave(name):
    then = json.loads((ADDED / "estimates.json").read_text())[name]
    now = load_network(ADDED / name).predict(then).win_chance.tolist()
    assert now == pytest.approx(list(then.values()), abs=1e-4) and len(set(now)) == len(now)


def test_an_alphazero_run_resumes_with_its_metrics_and_is_compared(tmp_path):
    folder = shutil.copytree(ADDED / "alphazero", tmp_path / "alphazero")
    assert "all runs" in run(CLI, "compare", folder).stdout
    then = (folder / "metrics.csv").read_text()
    overrides = (ADDED / "alphazero.args").read_text().split()
    assert train(train_config(*overrides, f"run_dir={folder}", "iterations=3")).iterations == 3
    assert (folder / "metrics.csv").read_text().startswith(then)


@pytest.mark.parametrize("labels", ["lands", "moves"])
def test_a_dataset_opens_from_its_cache(monkeypatch, labels):
    monkeypatch.setattr("sprouts_rl.data.Solver", None)
    for data in SproutsDataset(ADDED, lives=(5, 7), size=3, labels=labels):
        land = Position.parse(data.text)
        labelled = land.children() if labels == "moves" else [land]
        assert data.y.tolist() == list(map(Solver().nimber, labelled))


def test_an_evaluation_keeps_its_fields(tmp_path):
    def fields(value, path=""):
        inner = value if isinstance(value, dict) else {}
        return {path}.union(*(fields(v, f"{path}/{key}") for key, v in inner.items()))

    quick = "rows=[network]", "positions=3", "openings=1", "calibration=true"
    run(
        CLI,
        "evaluate",
        f"agent={ADDED / 'oriented.safetensors'}",
        *quick,
        "out=e.json",
        cwd=tmp_path,
    )
    then, now = (
        json.loads(f.read_text()) for f in (ADDED / "evaluation.json", tmp_path / "e.json")
    )
    stable = {f for f in fields(then["rows"][0]) if not f.startswith("/calibration/")}
    assert fields(then) <= fields(now) and stable <= fields(now["rows"][0])


@pytest.mark.parametrize("rules", ["normal", "misere"])
def test_a_compact_book_still_proves_its_starts(rules):
    verified = verify_book(ADDED / f"{rules}.spb", 9, rules=rules)
    won = [spots for spots, wins in enumerate(verified.first_player_wins, start=1) if wins]
    assert won == {"normal": [3, 4, 5, 9], "misere": [1, 5, 6]}[rules]


@pytest.mark.parametrize("rules", ["normal", "misere"])
def test_a_compressed_book_still_proves_its_starts(rules):
    verified = verify_book(SECOND / f"{rules}.spb", 13, rules=rules)
    won = [spots for spots, wins in enumerate(verified.first_player_wins, start=1) if wins]
    assert won == {"normal": [3, 4, 5, 9, 10, 11], "misere": [1, 5, 6, 10, 11, 12]}[rules]


def test_a_table_still_holds_what_was_ruled_out():
    solver = Solver(nodes=0)
    solver.load(ADDED / "table.spb")
    assert solver.wins(Position.start(5)) and Position.start(5) not in solver.facts()


def test_a_cost_model_still_guides_the_solver():
    assert Solver(costs=ADDED / "costs.txt", nodes=5000).wins(Position.start(11))


def test_a_checkpoint_in_half_precision_holds_the_same_network():
    half = load_checkpoint(SECOND / "half.safetensors")
    for name, tensor in load_checkpoint(ADDED / "oriented.safetensors").tensors.items():
        assert half.tensors[name] == pytest.approx(tensor, rel=1e-3, abs=1e-7)


def test_a_bot_folder_with_a_compact_book():
    bot = load_agent(SECOND / "bot", seconds=None, nodes=0)
    assert bot.decide(Position.start(9))[1:] == (1, True)


def test_a_tournament_with_its_own_entrants_resumes(tmp_path):
    stored = shutil.copytree(SECOND, tmp_path / "stored")
    arguments = (SECOND / "tournament.args").read_text().split()
    assert "after 2 games" in run(CLI, *arguments, "games=4", cwd=stored).stderr
    assert len(read_records(stored / "tournament" / "games.jsonl")) == 4
