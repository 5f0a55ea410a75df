"""Against other programs' answers, when SPROUTS_REFERENCE_DATA names a folder that holds them."""

import os
from pathlib import Path

import pytest

from sprouts_rl import Position, Solver, load_agent
from sprouts_rl.arena import grade, read_suite
from sprouts_rl.game.records import format_wgosa, parse_records, read_records
from sprouts_rl.solver.database import read_database

DATA = Path(os.environ.get("SPROUTS_REFERENCE_DATA", ""))
pytestmark = pytest.mark.skipif(not DATA.name, reason="SPROUTS_REFERENCE_DATA is not set")


def test_every_land_of_the_four_spot_game():
    solver = Solver()
    rows = [line.split("\t") for line in (DATA / "lands.tsv").read_text().splitlines()[1:]]
    assert len(rows) > 1000
    for text, nimber, wins_misere in rows:
        assert solver.nimber(Position.parse(text)) == int(nimber), text
        assert solver.wins(Position.parse(text, "misere")) == int(wins_misere), text


def test_a_database_from_spots():
    solver = Solver()
    entries = read_database(DATA / "nimbers.spr", "normal")
    assert len(entries) > 1900
    assert [solver.nimber(entry.position) for entry in entries] == [e.nimber for e in entries]


@pytest.mark.parametrize("rules", ["normal", "misere"])
def test_labelled_moves(rules):
    solver = Solver()
    for number, problem in enumerate(read_suite(DATA / f"moves-{rules}.tsv", rules)):
        if problem.band == "22-24" and number % 5:  # All of this band would take minutes.
            continue
        assert set(solver.winning_moves(problem.position)) == problem.winning, problem.position


@pytest.mark.parametrize(
    ("rules", "targets"), [("normal", [99.5, 99, 98, 96, 93]), ("misere", [99.5, 99, 98, 96, 90])]
)
def test_the_shipped_networks_meet_their_targets(rules, targets):
    agent = load_agent("default", search=False, solver=False, seconds=None, seed=0)
    grades = grade(agent, read_suite(DATA / f"moves-{rules}.tsv", rules))
    for band, target in zip(grades.values(), targets, strict=True):
        assert 100 * band.accuracy >= target


def test_tournament_games_replay():
    records = read_records(DATA / "games.txt")
    lines = (DATA / "games.txt").read_text().splitlines()
    assert [len(record.moves) for record in records] == [line.count("(") for line in lines]
    for record in records:
        (again,) = parse_records(format_wgosa(record))
        assert again.replay().position == record.replay().position


@pytest.mark.parametrize(("rules", "least"), [("normal", [93, 89]), ("misere", [95, 86])])
def test_the_shipped_networks_stay_strong_in_large_games(rules, least):
    agent = load_agent("default", search=False, solver=False, seconds=None, seed=0)
    grades = grade(agent, read_suite(DATA / f"large-{rules}.tsv", rules))
    for band, percent in zip(grades.values(), least, strict=True):
        assert 100 * band.accuracy >= percent
