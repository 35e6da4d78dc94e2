"""Time a command, and take its peak memory."""

from __future__ import annotations

import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

NO_TELEMETRY = {"DO_NOT_TRACK": "1", "DBT_SEND_ANONYMOUS_USAGE_STATS": "false", "DBT_DISABLE_VERSION_CHECK": "1"}
RSS_UNITS_PER_MIB = 2**20 if sys.platform == "darwin" else 2**10
SECONDS_BETWEEN_PAUSES = 10

Command = Sequence[str | Path]


class CannotRunError(Exception):
    """A tool could not be installed, or ran out of time."""


@dataclass(frozen=True, order=True)
class Sample:
    seconds: float
    cpu_seconds: float
    mebibytes: float
    failure: str = ""


def measure(
    command: Command,
    folder: Path,
    limit: float,
    statuses: Sequence[int] = (0,),
    in_pauses: Callable[[], None] | None = None,
) -> Sample:
    """Run in `folder`, for at most `limit` seconds. An exit status outside `statuses` is a failure.

    With `in_pauses`, the command is stopped at intervals for a call of that, and the pauses are not counted.
    """
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, env=os.environ | NO_TELEMETRY, stdout=output, stderr=output)
        ended = threading.Event()
        pauses: list[float] = []

        def pause_at_intervals(work: Callable[[], None]) -> None:
            while not ended.wait(SECONDS_BETWEEN_PAUSES):
                stopped = time.perf_counter()
                process.send_signal(signal.SIGSTOP)
                try:
                    work()
                finally:
                    pauses.append(time.perf_counter() - stopped)
                    process.send_signal(signal.SIGCONT)

        if in_pauses:
            threading.Thread(target=pause_at_intervals, args=[in_pauses]).start()
        watchdog = threading.Timer(limit, process.kill)
        watchdog.start()
        _, status, usage = os.wait4(process.pid, 0)
        ended.set()
        seconds = time.perf_counter() - start - sum(pauses)
        watchdog.cancel()
        process.returncode = os.waitstatus_to_exitcode(status)
        if seconds + sum(pauses) >= limit:
            raise CannotRunError(f"not finished after {limit:.0f} s")
        failure = ""
        if process.returncode not in statuses:
            output.seek(0)
            last_line = output.read().decode(errors="replace").strip().rpartition("\n")[2]
            failure = f"exit status {process.returncode}: {last_line}"
    return Sample(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / RSS_UNITS_PER_MIB, failure)


def percentile(samples: list[Sample], percent: int) -> Sample:
    """The sample at that rank by elapsed time."""
    return sorted(samples)[min(len(samples) * percent // 100, len(samples) - 1)]
