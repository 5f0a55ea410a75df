"""The exact values that the targets add are true, and are of nothing that is graded."""

from statistics import fmean

import pytest
from helpers import blank_samples, random_positions, untrained

from sprouts_rl import Position, Solver
from sprouts_rl.arena import book_sample, is_graded, shipped_lands
from sprouts_rl.game.position import count_moves
from sprouts_rl.training import certificate
from sprouts_rl.training.certificate import CertificateLines, is_hashed_out
from sprouts_rl.training.proofs import ProvedPositions
from sprouts_rl.training.targets import SolverLabels


def proofs(nodes):
    return ProvedPositions(nodes_per_sample=nodes, nodes_per_proof=nodes)


def test_solver_labels_small_positions_but_none_that_is_graded():
    small = [land for land in random_positions("normal", 4, 9) if land.lands() == [land]]
    positions = [next(p for p in small if not is_graded(p)), Position.start(3), Position.start(9)]
    values = SolverLabels(max_lives=12)(blank_samples(positions)).values
    assert values[0, Solver().nimber(positions[0])] == 1
    assert is_graded(positions[1]) and values[1:].max() == 1 / 16


def test_proofs_add_true_nimbers_of_new_lands_but_none_of_the_benchmark():
    graded = [row.land for row in shipped_lands() if 22 <= row.land.lives <= 24][:10]
    roots = blank_samples([*graded, Position.start(8)], network=untrained())
    target, solver = proofs(10_000), Solver(simplify=False)
    samples = target(roots)
    added = samples.positions[len(roots) :]
    assert len(added) > 10 and not any(map(is_graded, added))
    assert (samples.values[: len(graded)] == 1 / 16).all()
    assert samples.values[len(roots) :].argmax(axis=1).tolist() == list(map(solver.nimber, added))
    assert set(added).isdisjoint(target(roots).positions[len(roots) :])


def test_proofs_correct_the_samples_that_they_settle(monkeypatch):
    monkeypatch.setattr("sprouts_rl.training.proofs._LEAST_ROOT_LIVES", 16)
    lands = [land for p in random_positions("normal", 7, 9) for land in p.lands()]
    fitting = {land for land in lands if 16 <= land.lives <= 17 and not is_graded(land)}
    root = min(sorted(fitting, key=str), key=count_moves)
    samples = proofs(10_000)(blank_samples([root], network=untrained()))
    assert samples.values[0, Solver().nimber(root)] == 1


def misere_samples(positions):
    return blank_samples(positions, "outcome", untrained("misere", "hybrid"))


def test_misere_proofs_add_lost_positions_and_as_many_won_ones():
    roots = [p for p in random_positions("misere", 9, 6) if p.lives >= 22]
    samples = proofs(10_000)(misere_samples(roots))
    wins = list(map(Solver().wins, samples.positions[len(roots) :]))
    assert samples.values[len(roots) :, 1].tolist() == wins
    assert len(wins) > 10 and 0.4 < fmean(wins) <= 0.5


def certificate_lines(positions_per_sample):
    few_proofs = {"nodes_per_sample": 1, "nodes_per_proof": 1}
    return CertificateLines(positions_per_sample=positions_per_sample, **few_proofs)


def test_the_certificates_lines_are_true_and_leave_out_a_tenth(monkeypatch):
    # Lines that are small enough for a solver to check without the certificate.
    sampled = (row.position for row in book_sample("misere") if not row.value)
    entries = [position._code for position in sampled if 20 <= position.lives <= 22]
    monkeypatch.setattr(certificate, "_entries", lambda: entries)
    monkeypatch.setattr(certificate, "_SPOTS", [9])
    monkeypatch.setattr(certificate, "_SHARE_FROM_STARTS", 0.2)
    samples = certificate_lines(60)(misere_samples([Position.start(2, "misere")]))
    added, wins = samples.positions[1:], samples.values[1:, 1].tolist()
    assert wins == list(map(Solver().wins, added))
    assert len(added) > 40 and 10 < wins.count(0) < wins.count(1)
    assert not any(is_graded(position) or is_hashed_out(position) for position in added)
    assert 0.08 < fmean(is_hashed_out(row.position) for row in book_sample("misere")) < 0.12


def test_turns_that_share_their_first_and_last_positions_get_other_lines():
    """Every game ends in one of a few small positions, and many begin alike."""
    first, *middles, last = (Position.start(spots, "misere") for spots in (1, 2, 3, 4))
    turns = [misere_samples([first, middle, last]) for middle in (*middles, middles[0])]
    one, other, again = (set(certificate_lines(20)(turn).positions[3:]) for turn in turns)
    assert len(one) > 50 and len(one & other) < 5 and again == one


def test_the_certificate_is_only_for_misere_play():
    with pytest.raises(ValueError, match="needs rules=misere"):
        certificate_lines(1)(blank_samples([Position.start(2)], network=untrained()))
