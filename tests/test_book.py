import hashlib
import random
from itertools import islice

import _sprouts_core as core
import pytest
from helpers import CLI, assert_refused, random_positions, run

from sprouts_rl import Position, Solver, load_agent
from sprouts_rl.game.random_play import random_game
from sprouts_rl.solver.book import SHIPPED_SPOTS, make_book, shipped_book, verify_book
from sprouts_rl.solver.budget import make_budget
from sprouts_rl.solver.database import facts_of, read_book, read_database, write_database
from sprouts_rl.solver.table import merge_tables


@pytest.fixture
def book(tmp_path):
    make_book(tmp_path / "book.spr", 8, Solver())
    return tmp_path / "book.spr"


def first_player_wins(spots, rules):
    """The published results, and for misère play above 20 spots, their pattern continued."""
    if rules == "normal":
        return spots % 6 in (3, 4, 5)
    return spots == 1 or (spots > 4 and spots % 6 in (4, 5, 0))  # A164950.


def test_the_small_book_proves_every_start_to_twenty_spots():
    result = run(CLI, "verify", shipped_book("normal", small=True))
    assert result.returncode == 0, result.stderr
    assert result.stdout.splitlines()[1].endswith(": 3 4 5 9 10 11 15 16 17")


@pytest.mark.parametrize(("rules", "most"), [("normal", 11), ("misere", 15)])
def test_a_shipped_book_is_the_verified_one_and_its_smaller_proofs_still_hold(rules, most):
    """To check all of it takes minutes: see docs/contributing.md."""
    path, sizes = shipped_book(rules), range(1, most + 1)
    notes = path.with_name("README.md").read_text(encoding="utf-8")
    assert hashlib.sha256(path.read_bytes()).hexdigest() in notes
    starts = [Position.start(spots, rules)._code for spots in sizes]
    unlimited = make_budget(nodes=None, seconds=None)
    outcomes, _, failed = read_book(path, rules).check(starts, False, None, unlimited, None)
    assert outcomes == [first_player_wins(spots, rules) for spots in sizes]
    assert failed == []


def test_the_shipped_books_stay_under_25_megabytes():
    assert sum(file.stat().st_size for file in shipped_book("normal").parent.glob("*.sp?")) < 25e6


def test_a_book_is_true_and_pruned(book):
    solver = Solver(simplify=False)
    solver.wins(Position.start(8))
    entries = read_database(book, "normal")
    assert len(entries) < solver.save(book.with_name("all.spr")) * 0.7
    assert all(solver.nimber(entry.position) == entry.nimber for entry in entries)
    published = [first_player_wins(spots, "normal") for spots in range(1, 9)]
    assert verify_book(book, 8).first_player_wins == published
    with pytest.raises(ValueError, match="does not prove the start with"):
        verify_book(book, 12)


def test_no_wrong_nimber_gets_past_the_check(book):
    header, _, *lines, _ = book.read_text().splitlines()  # Less the checksum.
    for index in range(0, len(lines), 3):
        land, nimber = lines[index].split()
        for wrong in (int(nimber) ^ 1, int(nimber) + 2):
            book.write_text(
                "\n".join([header, *lines[:index], f"{land} {wrong}", *lines[index + 1 :]])
            )
            with pytest.raises(ValueError, match=f"line {index + 2}: nothing shows"):
                verify_book(book, 8)


def test_a_true_entry_with_no_proof_is_refused(tmp_path):
    (tmp_path / "bare.spr").write_text("[Positions+Nimber]\n0*2 0\n")
    assert_refused(run(CLI, "verify", tmp_path / "bare.spr", "--spots", "2"), "line 2")


def test_the_command_makes_the_same_book_and_overwrites_none(book):
    again = book.with_name("again.spr")
    assert run(CLI, "book", again, "--spots", "8").returncode == 0
    assert again.read_text() == book.read_text()
    assert_refused(run(CLI, "book", again, "--spots", "3"), "exists already")


def assert_proved_wins(bot, start, moves_first):
    rng = random.Random(start.lives)
    for _ in range(4):
        position, bot_to_move = start, moves_first
        while not position.is_over:
            if bot_to_move:
                position, win_chance, proved = bot.decide(position)
                assert (win_chance, proved) == (1, True)
            else:
                _, position, *_ = random_game(position, rng)
            bot_to_move = not bot_to_move
        assert bot_to_move == (start.rules == "misere")


@pytest.mark.parametrize("spots", range(1, SHIPPED_SPOTS["normal"] + 1))
def test_the_book_alone_wins_from_the_winning_seat(spots):
    bot = load_agent("default", seconds=None, nodes=0, seed=0)  # No nodes for solver or search.
    assert_proved_wins(bot, Position.start(spots), first_player_wins(spots, "normal"))


@pytest.mark.parametrize("spots", [*range(8, SHIPPED_SPOTS["misere"] + 1), 23])
def test_the_misere_book_wins_with_a_little_solving(spots):
    bot = load_agent("default", seconds=None, nodes=100, seed=0)
    assert_proved_wins(bot, Position.start(spots, "misere"), first_player_wins(spots, "misere"))


def test_a_misere_certificate_is_checked_without_search(tmp_path):
    path, starts = tmp_path / "ten.spb", ["--rules", "misere", "--least-spots", "9", "--spots"]
    assert run(CLI, "book", path, *starts, "10").returncode == 0
    assert list(tmp_path.iterdir()) == [path]
    first, *winners = run(CLI, "verify", path, *starts, "10").stdout.splitlines()
    assert "follow from the rules" in first
    assert [line.split(": ")[1] for line in winners] == ["10", "9"]  # A164950.
    assert_refused(run(CLI, "verify", path, *starts, "13"), "does not prove the start with")


def test_a_certificate_holds_only_lost_positions_and_takes_no_other(tmp_path):
    path, judge = tmp_path / "nine.spb", Solver(simplify=False)
    make_book(path, 9, Solver(), "misere")
    lost = facts_of(read_book(path, "misere"), "misere")
    assert len(lost) > 20 and not any(map(judge.wins, lost))
    won = (p for p in random_positions("misere", 6, 10) if p.lives > 12 and judge.wins(p))
    for position in islice(won, 10):
        write_database(tmp_path / "lie.spr", {position: 0}, "misere")
        (tmp_path / "forged.spb").unlink(missing_ok=True)
        with pytest.raises(ValueError, match=r"nothing shows|disagree|contradicts"):
            merge_tables(tmp_path / "forged.spb", [path, tmp_path / "lie.spr"], "misere")
            verify_book(tmp_path / "forged.spb", 9, rules="misere")


@pytest.mark.parametrize(("rules", "spots", "megabytes"), [("normal", 13, 1), ("misere", 12, 6)])
def test_a_solver_that_forgets_still_makes_a_whole_proof(tmp_path, rules, spots, megabytes):
    free, capped = Solver(), Solver(megabytes=megabytes)
    for name, solver in (("free.spb", free), ("capped.spb", capped)):
        make_book(tmp_path / name, spots, solver, rules)
    assert capped.nodes != free.nodes
    free, capped = (verify_book(file, spots, rules=rules) for file in tmp_path.iterdir())
    assert capped.first_player_wins == free.first_player_wins


def test_a_compact_book_holds_the_same_and_plays_in_an_export(book, tmp_path):
    compact, again = tmp_path / "book.spb", tmp_path / "again.spr"
    assert run(CLI, "merge", book, "--out", compact).returncode == 0
    merge_tables(again, [compact], "normal")
    assert again.read_text() == book.read_text()
    assert verify_book(compact, 8) == verify_book(book, 8)
    export = [CLI, "export", "rules=normal", "positions=1", f"book={compact}"]
    assert run(*export, cwd=tmp_path).returncode == 0
    bot = load_agent(tmp_path / "exports" / "bot", seconds=None, nodes=0, seed=0)
    assert_proved_wins(bot, Position.start(8), moves_first=False)
    assert not bot.decide(Position.start(17)).proved


def test_an_export_can_take_the_small_books(tmp_path):
    assert run(CLI, "export", "book=small", "positions=1", cwd=tmp_path).returncode == 0
    folder = tmp_path / "exports" / "bot"
    assert sum(file.stat().st_size for file in folder.glob("*.sp?")) < 500_000
    bot = load_agent(folder, seconds=None, nodes=0, seed=0)
    assert_proved_wins(bot, Position.start(20), moves_first=False)
    assert not bot.decide(Position.start(17, "misere")).proved


def test_every_cut_and_changed_byte_of_a_compact_book_is_noticed(tmp_path):
    make_book(tmp_path / "book.spb", 4, Solver())
    whole = (tmp_path / "book.spb").read_bytes()
    for at in range(len(whole)):
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 4]) + whole[at + 1 :]):
            with pytest.raises(ValueError, match=r"cut short|starts with"):
                core.Book.parse(damaged, "normal")


def test_a_misere_opening_book_is_checked_by_solving(tmp_path):
    path = tmp_path / "misere.spr"
    assert run(CLI, "book", path, "--rules", "misere", "--spots", "9").returncode == 0
    verify = [CLI, "verify", path, "--rules", "misere", "--spots", "9"]
    assert run(*verify).stdout.splitlines()[1].endswith(": 1 5 6")
    path.write_text(path.read_text() + "0*6\n")
    assert_refused(run(*verify), "0*6 is not lost")


def test_solver_off_means_book_off():
    assert not load_agent("default", solver=False, nodes=0).decide(Position.start(17)).proved


def test_the_core_asks_python_for_a_book_until_it_has_one(book):
    texts = [book.read_bytes(), book.read_bytes()[:100]]
    bot = core.Bot("normal", None, lambda: core.Book.parse(texts.pop(), "normal"), 0)
    budget = make_budget(nodes=0, seconds=None)
    thinking = core.Thinking(core.Style.STRONGEST, core.Depth.SEARCH, True, 0, budget)
    with pytest.raises(ValueError, match="cut short"):
        bot.prepare(thinking)
    for spots in (4, 5):
        assert bot.choose(Position.start(spots)._code, thinking)[1:] == (1, True)
