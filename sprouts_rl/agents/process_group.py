"""Programs that end with us, however we end."""

import os
import signal
import subprocess
import sys
from contextlib import suppress


class ProcessGroup:
    """Its leader waits on a pipe from this process, and kills the whole group when that closes.

    Being outside our own group, its members do not get our Ctrl-C. Windows has no such groups.
    """

    def __init__(self) -> None:
        self.id: int | None = None
        if sys.platform != "win32":
            self._leader = subprocess.Popen(
                ["/bin/sh", "-c", "read line; kill -s KILL 0"],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                process_group=0,
            )
            self.id = self._leader.pid

    def end(self) -> None:
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._leader.pid, signal.SIGKILL)  # The id is ours until it is reaped.
            self._leader.communicate()
