"""A real `sprouts-rl play`, and a hand to draw on its page."""

import json
import re
import subprocess
from contextlib import contextmanager

from helpers import CLI, ENV

from sprouts_rl.drawing import from_dict


@contextmanager
def serving(*arguments):
    command = [CLI, "play", "--port", "0", "--no-browser", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=ENV) as server:
        try:
            yield re.search(r"http://\S+", server.stdout.readline())[0].rstrip("/")
        finally:
            server.terminate()


class Player:
    """Draws with the mouse, or with a finger where the page has touch."""

    def __init__(self, browser, url, **options):
        self.page = page = browser.new_page(**{"reduced_motion": "reduce"} | options)
        self.touch = page.context.new_cdp_session(page) if options.get("has_touch") else None
        self.problems = []
        page.on("pageerror", lambda error: self.problems.append(str(error)))
        page.on(
            "request", lambda r: r.url.startswith((url, "blob:")) or self.problems.append(r.url)
        )
        page.on("console", lambda m: "Content Security" in m.text and self.problems.append(m.text))
        page.goto(url)
        self.wait()

    def wait(self):
        """Until it is the person's turn to do something. Returns the phase."""
        self.page.wait_for_selector(
            "body[data-phase]:not([data-phase=waiting], [data-phase=thinking])", timeout=120_000
        )
        return self.page.get_attribute("body", "data-phase")

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()
        return self.wait()

    def text(self, id_):
        return self.page.inner_text(f"#{id_}")

    def new_game(self, spots, opponent, rules="normal", starter="You", ticked=()):
        self.press("New game")
        self.page.fill("#spots", str(spots))
        self.page.select_option("#rules", rules)
        self.page.select_option("#opponent", label=opponent)
        self.page.select_option("#starter", label=starter)
        for name in ("byHand", "scored"):
            self.page.set_checked(f"[name={name}]", name in ticked)
        return self.press("Start")

    def load(self, text):
        self.press("Save, load")
        self.page.fill("#pasted", text)
        self.press("Load")
        self.page.wait_for_selector("#records-dialog", state="hidden", timeout=120_000)
        return self.wait()

    @property
    def drawing(self):
        stored = self.page.evaluate("localStorage.getItem('sprouts-rl match')")
        return from_dict(json.loads(stored)["drawing"])

    def pixels(self, points):
        self.page.evaluate("scrollTo(0, 0)")
        m = self.page.evaluate("(({a, e, f}) => ({a, e, f}))(board.getScreenCTM())")
        return [{"x": m["a"] * x + m["e"], "y": m["a"] * y + m["f"]} for x, y in points]

    def fingers(self, kind, *pixels):
        event = {"type": f"touch{kind}", "touchPoints": list(pixels)}
        self.touch.send("Input.dispatchTouchEvent", event)

    def stroke(self, points):
        first, *rest = self.pixels(points)
        if self.touch:
            self.fingers("Start", first)
            for pixel in rest:
                self.fingers("Move", pixel)
            self.fingers("End")
        else:
            self.page.mouse.move(**first)
            self.page.mouse.down()
            for pixel in rest:
                self.page.mouse.move(**pixel)
            self.page.mouse.up()
        return self.wait()

    def tap(self, point):
        return self.stroke([point])
