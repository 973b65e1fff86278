"""Times one process at a time. A wrong answer voids the whole run."""

import re
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
QUOD = ROOT / "build" / "quod"
YARDSTICK = ROOT / "build" / "quod-yardstick"

#: The headings, and then the rows.
Table = Iterator[list[str]]


@dataclass
class Cost:
    user: float
    system: float
    wall: float
    peak_bytes: int
    output: str

    @property
    def cpu(self) -> float:
        return max(self.user + self.system, 0.01)


def holds(output: str, answer: str) -> bool:
    """As whole words, so that 31 is not taken for 3."""
    return not answer or re.search(rf"(?<!\w){re.escape(answer.strip())}(?!\w)", output) is not None


def measure(*command: object, expect: str = "", given: str = "") -> Cost:
    """GNU time starts the command, so that the size of this process is not counted as its peak."""
    with tempfile.NamedTemporaryFile("r") as report:
        words = ["time", "--quiet", "-o", report.name, "-f", "%M", *map(str, command)]
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        started = time.perf_counter()
        run = subprocess.run(words, input=given, capture_output=True, text=True, check=False)
        wall = time.perf_counter() - started
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        kilobytes = report.read()
    # CaDiCaL exits with 20 when it refutes.
    if run.returncode not in (0, 20) or not holds(run.stdout, expect):
        sys.exit(f"{' '.join(words[6:])} did not give {expect!r}:\n{run.stdout[-400:]}{run.stderr[-400:]}")
    return Cost(
        after.ru_utime - before.ru_utime, after.ru_stime - before.ru_stime, wall, 1024 * int(kilobytes), run.stdout
    )


def solving(puzzle: str, answer: object, *options: object, threads: int = 1) -> Cost:
    """The answer is that of the puzzle's last question, as an expression."""
    return measure(QUOD, "solve", "-", "--quiet", "--threads", threads, *options, given=f"{puzzle}\nexpect {answer}\n")


def figure(number: float) -> str:
    """Two significant digits are all that a shared machine gives."""
    rounded = float(f"{number:.2g}")
    return f"{rounded:,.0f}" if rounded >= 10 else f"{rounded:#.2g}"


def seconds(time: float) -> str:
    return "≤0.01 s" if time <= 0.01 else f"{figure(time)} s"


def size(count: float) -> str:
    unit = min((len(str(int(count))) - 1) // 3, 3)
    return f"{figure(count / 1000**unit)} {('B', 'kB', 'MB', 'GB')[unit]}"


def compared(name: str, theirs: float | None, ours: float) -> list[str]:
    """A peer that was not given leaves its cells blank."""
    return [name, seconds(theirs) if theirs else "", seconds(ours), figure(theirs / ours) if theirs else ""]
