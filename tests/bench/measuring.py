"""What the benchmarks in Python share: the cost of a command, and a figure beside its target."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from typing import IO, NamedTuple, Optional


class Cost(NamedTuple):
    cpu_seconds: float
    wall_seconds: float
    peak_bytes: int


def measure(command: list[str], directory: Optional[Path] = None,
            errors: Optional[IO[str]] = None) -> Cost:
    """Of the command and all that it waits for. Ends the benchmark if it fails."""
    start = time.monotonic()
    process = subprocess.Popen(command, cwd=directory, stdout=subprocess.DEVNULL, stderr=errors)
    _, status, usage = os.wait4(process.pid, 0)
    wall = time.monotonic() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        sys.exit(f"{' '.join(command)}: ended with status {process.returncode}")
    return Cost(usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss * 1024)


def default_compilers() -> list[str]:
    """For C: GCC, and a Clang if there is one. Version 19 has the published figures."""
    clangs = [f"clang-{version}" for version in (19, *range(30, 13, -1))]
    return ["gcc", *[name for name in clangs if shutil.which(name)][:1]]


def at_least(what: str, figure: float, target: float) -> bool:
    return show(what, figure, f"at least {target:.4g}", figure >= target)


def at_most(what: str, figure: float, target: float) -> bool:
    return show(what, figure, f"at most {target:.4g}", figure <= target)


def show(what: str, figure: float, target: str, met: bool) -> bool:
    print(f"  {what:<60}{figure:8.2f}   {target:<16}{'ok' if met else 'MISSED'}", flush=True)
    return met
