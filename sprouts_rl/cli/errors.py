"""Bad input ends a command with its cause and a non-zero status, not a traceback."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from sprouts_rl.solver import BudgetExceeded

INTERRUPTED = 130
OVER_BUDGET = 3


@contextmanager
def short_errors() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        print("\ninterrupted", file=sys.stderr)
        sys.exit(INTERRUPTED)
    except BrokenPipeError:  # The reader left, as `head` does. Python would complain again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except (ValueError, OSError, FloatingPointError, MemoryError, BudgetExceeded) as error:
        if os.environ.get("SPROUTS_RL_TRACEBACK"):
            raise
        notes = getattr(error, "__notes__", ())
        print(f"error: {_cause(error)}", *notes, sep="\n", file=sys.stderr)
        sys.exit(OVER_BUDGET if isinstance(error, BudgetExceeded) else 1)


def _cause(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return "there is not enough free memory"
    if not isinstance(error, OSError):
        return str(error)
    cause = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return f"{cause}. Free some space, and run the same command again"
    return cause
