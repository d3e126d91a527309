"""Kill a server with `kill -9` at random moments under play, and audit every move."""

import argparse
import random
import tempfile
import time
from contextlib import ExitStack

from benchmarks.measure import print_table
from tests.server.crowd import Crowd
from tests.server.postgres import Postgres
from tests.server.running import Server


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--postgres", action="store_true")
    flags, rng = parser.parse_args(), random.Random(1)
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        database = stack.enter_context(Postgres()).new_database() if flags.postgres else None
        server = stack.enter_context(Server(folder, database=database))
        with Crowd([server], copies=2, pause=0, bots=False) as crowd:
            for _ in range(flags.kills):
                crowd.wait_for(1)
                time.sleep(rng.uniform(0, 0.1))
                server.kill()
                server.start()
            crowd.wait_for(1)
        crowd.audit(server)  # it raises at the first lost, doubled or leaked token
    columns = ["kills", "games", "moves acknowledged", "stored but cut off before the reply"]
    print_table(columns, [[flags.kills, len(crowd.players) // 2, crowd.moves, crowd.unanswered]])
    print("\nNo acknowledged move was lost, none was played twice, and no hidden tile was sent.")


if __name__ == "__main__":
    main()
