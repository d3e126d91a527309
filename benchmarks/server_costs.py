"""The server's start, and a move's cost by the length of its game and the size of the store."""

import argparse
import asyncio
import random
import statistics
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path

import psutil

from benchmarks.load import seated
from benchmarks.measure import print_table
from bygones.server.storage.store import MAX_BATCH, Entry, Store
from tests.server.running import Server

OPENING = '[Game "my-wife-and-i"] 5/3 2/1 H5,W3 H2,W1'
CHANGES_A_GAME = 50
TABLES, ROUNDS, MOVES = 10, 4, 10
"""So few moves a table that no game ends."""


def fill(database, games):
    """Stored games, with rows of the usual size under random ids."""
    rng, change = random.Random(1), '{"tokens":[["H5,W3","played"]]}'
    with closing(Store(database)) as store, store.transaction() as connection:
        for _ in range(games // MAX_BATCH):
            ids = [rng.randbytes(10).hex() for _ in range(MAX_BATCH)]
            rows = [Entry(i, n, 0, change) for i in ids for n in range(CHANGES_A_GAME)]
            connection.exec_driver_sql("INSERT INTO changes VALUES (?, ?, ?, ?)", rows)


async def moves(server, length):
    """The median reply and the server's CPU a move, in milliseconds. A double 2 goes nowhere."""
    process = psutil.Process(server.process.pid)
    async with seated(server, [{"record": OPENING + " 2/2" * length}] * TABLES) as parties:
        cpu = sum(process.cpu_times()[:2])
        replies = [await party.move() for _ in range(MOVES) for party in parties]
        cpu = sum(process.cpu_times()[:2]) - cpu
    return 1000 * statistics.median(replies), 1000 * cpu / len(replies)


def cost_rows(folder, games):
    fill(f"{folder}/full.db", games)
    with ExitStack() as stack:
        empty = stack.enter_context(Server(folder))
        full = stack.enter_context(Server(folder, database=f"{folder}/full.db"))
        cases = [(empty, 0, 100), (empty, 0, 1000), (empty, 0, 10_000), (full, games, 100)]
        # In turns, so that a busy spell slows all alike. The first round warms up.
        rounds = [[asyncio.run(moves(s, n)) for s, _, n in cases] for _ in range(ROUNDS + 1)][1:]
    for (_, stored, length), *found in zip(cases, *rounds, strict=True):
        reply, cpu = (statistics.mean(column) for column in zip(*found, strict=True))
        yield f"{stored:,}", f"{length:,}", f"{reply:.2f}", f"{cpu:.2f}"


def start(folder):
    """Seconds from the command to the page with its list of games, and then to their pictures."""
    began = time.perf_counter()
    with Server(folder) as server:
        server.http.get(server.url).raise_for_status()
        games = server.http.get("games").json()["games"]
        page = time.perf_counter() - began
        for game in games:
            server.http.get(f"games/{game['id']}/picture").raise_for_status()
        return page, time.perf_counter() - began


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000, help="how many to store")
    games = parser.parse_args().games
    with tempfile.TemporaryDirectory() as folder:
        starts = zip(*(start(folder) for _ in range(5)), strict=True)
        medians = [f"{statistics.median(seconds):.2f}" for seconds in starts]
        print_table(["first page, s", "with its pictures, s"], [medians])
        columns = ["stored games", "tokens in the game", "median reply ms", "CPU ms a move"]
        print_table(columns, cost_rows(folder, games))
        print(f"\nThe full store took {Path(folder, 'full.db').stat().st_size / 1e6:.0f} MB.")


if __name__ == "__main__":
    main()
