"""What the benchmarks share."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Mapping, Sequence


def rates(
    works: Mapping[str, Callable[[], int]],
    rounds: int = 5,
    clock: Callable[[], float] = time.process_time,
) -> dict[str, float]:
    """Each work's median rate: the count that it returns, a second.

    After one run each to warm up, they take turns, so that a busy spell slows them all alike.
    """
    for work in works.values():
        work()
    found: dict[str, list[float]] = {name: [] for name in works}
    for _ in range(rounds):
        for name, work in works.items():
            began = clock()
            count = work()
            found[name].append(count / (clock() - began))
    return {name: statistics.median(values) for name, values in found.items()}


def seconds_to_run(*arguments: str, **environment: str) -> float:
    """How long a new Python process takes."""
    began = time.perf_counter()
    command = [sys.executable, *arguments]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=os.environ | environment)
    return time.perf_counter() - began


def peak_megabytes(*arguments: str) -> float:
    """A new Python process's peak memory. A small one starts it, as a child inherits the peak."""
    starter = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    peak = subprocess.check_output([sys.executable, "-c", starter, sys.executable, *arguments])
    return int(peak) * (1 if sys.platform == "darwin" else 1024) / 1e6


def print_table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """As Markdown, a row at a time, ready for the docs."""
    print(f"\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
