"""Progress bars for a terminal, which become occasional lines in a log."""

import io
import math
import sys
import time
from typing import Any, NoReturn

from tqdm import tqdm

_SECONDS_BETWEEN_LINES = 30


def progress_bar(**options: Any) -> "tqdm[NoReturn]":
    """Takes tqdm's options. By default it shows after a second and leaves no trace."""
    options = {"delay": 1, "leave": False, **options}
    return tqdm(**options) if sys.stderr.isatty() else tqdm(file=_Log(), **options)


class _Log(io.TextIOBase):
    def __init__(self) -> None:
        self._last_line_time = -math.inf

    def write(self, text: str) -> int:
        if text.strip() and time.monotonic() - self._last_line_time >= _SECONDS_BETWEEN_LINES:
            self._last_line_time = time.monotonic()
            print(text.strip(), file=sys.stderr, flush=True)
        return len(text)
