import io
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from helpers import CLI, assert_refused, run
from PIL import Image

from sprouts_rl.drawing import add_stroke, draw_game, start_drawing, to_dict, to_image, to_svg
from sprouts_rl.drawing.games import record_of
from sprouts_rl.game.records import format_json, parse_records

GAME = "3+ (<b>Left</b>, Right) 1(4)1 2(5)3 2(6)3"


@pytest.fixture(scope="module")
def drawing():
    return draw_game(parse_records(GAME)[0])


def shown(page):
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    return np.asarray(picture).astype(int)


def inked(pixels):
    return np.abs(pixels - pixels[0, 0]).sum(axis=2) > 200


def test_a_browser_shows_the_svg_as_the_png_and_replays_it(drawing, browser):
    page = browser.new_page(viewport={"width": 400, "height": 400})
    page.set_content(f'<body style="margin: 0">{to_svg(drawing, animated=True)}')
    frames = []
    for seconds in (0.1, 2.6, 5.5):
        page.eval_on_selector("svg", f"s => (s.pauseAnimations(), s.setCurrentTime({seconds}))")
        frames.append(inked(shown(page)))
    assert 0 < frames[0].sum() < frames[1].sum() < frames[2].sum()
    png = inked(np.asarray(to_image(drawing, width=400)).astype(int))
    assert (png & frames[2]).sum() > 0.8 * (png | frames[2]).sum()


def test_a_record_keeps_its_curves_unless_they_are_not_its_moves():
    by_hand = add_stroke(start_drawing([[100, 100], [300, 100]]), [[100, 100], [9, 9], [300, 100]])
    (record,) = parse_records(format_json(record_of(by_hand)))
    assert to_dict(draw_game(record)) == to_dict(by_hand)
    for details in ({"drawing": to_dict(start_drawing(2))}, {"drawing": 5}):
        assert draw_game(replace(record, details=details)).moves == record.moves


def test_draw(tmp_path):
    file = tmp_path / "games.txt"
    file.write_text(f"2+ 1(3)2\n{GAME}\n")
    for name, *options in (["a.svg", "--numbers"], ["a.png", "--moves", 1], ["a.gif"]):
        result = run(CLI, "draw", file, tmp_path / name, "--game", 2, "--width", 200, *options)
        assert result.returncode == 0, result.stderr
    texts = ElementTree.parse(tmp_path / "a.svg").findall(".//{*}text")
    assert [text.text for text in texts] == list("123456")
    with Image.open(tmp_path / "a.png") as png, Image.open(tmp_path / "a.gif") as gif:
        assert png.size == gif.size == (200, 200) and gif.n_frames == 13
    assert_refused(run(CLI, "draw", file, file), ".svg, .png or .gif")
    assert_refused(run(CLI, "draw", file, tmp_path / "b.png", "--game", 3), "games 1 to 2")


def test_analyze_draws_each_mistake_beside_a_better_move(tmp_path, browser):
    (tmp_path / "game.txt").write_text(GAME)
    result = run(CLI, "analyze", tmp_path / "game.txt", "--html", tmp_path / "review.html")
    page = browser.new_page()
    page.goto((tmp_path / "review.html").as_uri())
    assert "<b>Left</b> against Right" in page.inner_text("h2")
    mistakes = result.stdout.count("mistake; better")
    assert mistakes > 0 and page.locator("figure svg").count() == 2 + 2 * mistakes
    assert page.locator("figcaption").nth(2).inner_text() == "Move 1, a mistake: 1(4)1"
