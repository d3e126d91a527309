"""A local Dask cluster against local threads, and what the scheduler costs for each task.

python -m benchmarks.cluster [--seconds 60] [--workers 2]
"""

import argparse
import threading
import time
from typing import Any

import psutil

from benchmarks.local_cluster import Cluster, local_cluster
from benchmarks.measure import print_table
from bygones.lab import Simulation, simulate
from bygones.lab.cluster import Cluster as Workers
from bygones.lab.pools import open_pool
from bygones.lab.workers import in_batches

TASKS = 2000


def timed(games: int, **where: Any) -> tuple[Simulation, float]:
    began = time.perf_counter()
    result = simulate("triple-junction", ["random", "random"], games, seed=1, **where)
    return result, time.perf_counter() - began


def compare_rates(cluster: Cluster, seconds: float) -> None:
    """Both are warmed up first. The cluster's time includes connecting to it."""
    jobs = len(cluster.workers)
    timed(1, jobs=jobs)
    trial = 100_000 * jobs
    timed(trial, scheduler=cluster.address)
    games = round(trial * seconds / timed(trial, jobs=jobs)[1])
    here, there = {"jobs": jobs}, {"scheduler": cluster.address}
    # In this order, so that a drift in the machine's speed favours neither.
    results, times = zip(*(timed(games, **w) for w in (here, there, there, here)), strict=True)
    on_threads, on_cluster = (times[0] + times[3]) / 2, (times[1] + times[2]) / 2
    if any(result != results[0] for result in results):
        raise AssertionError("the cluster's result differs from that of the threads")
    print_table(
        [f"{games:,} random games", "seconds", "games a second", "ratio (target 0.9)"],
        [
            [f"{jobs} {name}", f"{took:.1f}", f"{games / took:,.0f}", f"{on_threads / took:.2f}"]
            for name, took in (("threads", on_threads), ("worker processes", on_cluster))
        ],
    )


def nothing(first: int, deals: int, stop: threading.Event) -> None:
    """A task that leaves only the cost of handing it out."""


def cost_of_a_task(cluster: Cluster) -> None:
    processes = {"scheduler": psutil.Process(cluster.scheduler.pid), "client": psutil.Process()}
    with open_pool(None, cluster.address) as workers:
        before = {name: sum(process.cpu_times()[:2]) for name, process in processes.items()}
        tasks = sum(1 for _ in in_batches(workers, nothing, range(TASKS), 1))
        costs = {
            name: (sum(process.cpu_times()[:2]) - before[name]) / tasks
            for name, process in processes.items()
        }
    print_table(
        ["process", "CPU ms a task", "worker threads that one core of it could feed"],
        [
            [name, f"{1000 * cost:.2f}", f"{Workers.batch_seconds / cost:,.0f}"]
            for name, cost in costs.items()
        ],
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60, help="the length of each job")
    parser.add_argument("--workers", type=int, default=2)
    arguments = parser.parse_args()
    with local_cluster(arguments.workers) as cluster:
        compare_rates(cluster, arguments.seconds)
        cost_of_a_task(cluster)


if __name__ == "__main__":
    main()
