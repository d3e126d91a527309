"""What a newcomer waits for, with an empty compile cache and then with a full one.

The page is opened, and five seconds later a game against casual bots begins. The newcomer moves
at once, so no thinking time hides a wait.

    python -m benchmarks.cold_start
"""

import random
import tempfile
import time
from pathlib import Path

from benchmarks.measure import print_table
from tests.server.clients import HERE, Device, bot, create
from tests.server.running import Server

TABLES = [(game, n) for game in ("my-wife-and-i", "triple-junction", "pa-ka") for n in (2, 4)]
LOOKING_SECONDS = 5
ACTIONS = 12


def waits(game: str, players: int, folder: str) -> tuple[float, float]:
    """For the table to open, and the longest for any one step after that."""
    cache = Path(folder, "cache")
    with Server(folder, env={"BYGONES_CACHE": str(cache)}) as server:
        for shown in server.http.get("games").json()["games"]:
            server.http.get(f"games/{shown['id']}/picture")
        time.sleep(LOOKING_SECONDS)
        began, rng, longest = time.perf_counter(), random.Random(1), 0.0
        ticket = create(server, game, [HERE, *[bot("casual")] * (players - 1)])
        with Device(server, ticket, protocol=2) as newcomer:
            opening = time.perf_counter() - began
            for _ in range(ACTIONS):
                while not (newcomer.awaited or newcomer.table["result"]):
                    began, length = time.perf_counter(), newcomer.length
                    newcomer.until(lambda length=length: newcomer.length > length)
                    longest = max(longest, time.perf_counter() - began)
                if newcomer.table["result"]:
                    break
                began = time.perf_counter()
                newcomer.act(rng)
                longest = max(longest, time.perf_counter() - began)
        while any(cache.rglob("*.compiling")):
            time.sleep(0.2)
    return opening, longest


def row(game: str, players: int) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        cold, warm = waits(game, players, folder), waits(game, players, folder)
    return [f"{game}, {players}", *(f"{seconds:.1f} s" for seconds in (*cold, *warm))]


if __name__ == "__main__":
    columns = ["game", "empty cache: table", "longest step", "full cache: table", "longest step"]
    print_table(columns, (row(*table) for table in TABLES))
