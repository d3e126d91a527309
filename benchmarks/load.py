"""One server under many live tables, beside an echo server that makes a durable write a message.

Each table has two people, a socket each, and one move every two seconds. A reply is the `ok`,
which comes after the move is stored and its new state has reached the mover.
"""

import argparse
import asyncio
import gc
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, asynccontextmanager

import httpx
import psutil

import bygones
from benchmarks.measure import print_table
from benchmarks.players import Line, Party, Wire, paced, percentiles
from bygones.server.running import allow_many_sockets
from tests.helpers import play_randomly
from tests.server.clients import HERE, bot
from tests.server.postgres import Postgres
from tests.server.running import Server

PERIOD = 2
LIMITS = {"sockets_per_address": 10**6, "open_tables": 10**6}
COLUMNS = ["load", "moves a second", "median ms", "p99 ms", "p99 ÷ echo"]
COLUMNS += ["CPU ms a move", "CPU ÷ echo", "kB a move", "MB"]


class EchoParty:
    async def sit(self, url):
        self.lines = [await Line.open(url, None) for _ in range(2)]
        return self

    async def move(self):
        return await self.lines[0].ask(type="move", number=10, token="d2-d3")


async def measure(parties, pid, seconds):
    """Moves a second, median and 99th-percentile reply, CPU and data a move, and memory."""
    process = psutil.Process(pid)
    gc.collect()
    gc.disable()  # the clients' own pauses must not count
    await paced(parties, PERIOD, PERIOD)
    began, cpu = time.perf_counter(), sum(process.cpu_times()[:2])
    Wire.received = 0
    replies = await paced(parties, seconds, PERIOD)
    took, cpu = time.perf_counter() - began, sum(process.cpu_times()[:2]) - cpu
    gc.enable()
    megabytes = process.memory_info().rss / 1e6
    costs = 1000 * cpu / len(replies), Wire.received / 1000 / len(replies)
    return len(replies) / took, *percentiles(replies), *costs, megabytes


async def echo_load(database, tables, seconds):
    command = [sys.executable, "-m", "benchmarks.echo_server", database]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            base = f"ws://127.0.0.1:{int(process.stdout.readline())}/api/v1/tables"
            parties = [await EchoParty().sit(f"{base}/{n}/socket") for n in range(tables)]
            found = await measure(parties, process.pid, seconds)
            for party in parties:
                await asyncio.gather(*(line.close() for line in party.lines))
            return found
        finally:
            process.terminate()


@asynccontextmanager
async def seated(server, tables):
    """Parties for these NewTable bodies."""
    async with httpx.AsyncClient(
        base_url=server.http.base_url, timeout=None, trust_env=False
    ) as http:
        parties = [await Party(server, http, n, **table).sit() for n, table in enumerate(tables)]
        try:
            yield parties
        finally:
            for party in parties:
                await party.close()


def midgames(games, count):
    """Tables that start 0 to 100 tokens into a game, since openings are cheap to draw."""
    for number in range(count):
        game = bygones.new_game(games[number % len(games)])
        play_randomly(game, number, tokens=number % 101)
        yield {"record": game.copy(game.length - bool(game.outcome)).to_record()}


async def table_load(server, games, tables, seconds):
    async with seated(server, midgames(games, tables)) as parties:
        return await measure(parties, server.process.pid, seconds)


async def bot_load(server, tables, rivals, seconds):
    """People's replies while `rivals` more tables keep an expert thinking without a pause."""
    against = [{"game": game, "seats": [HERE, bot("expert")]} for game in bygones.game_ids()]
    waits = []

    async def keep_busy(party):
        while True:
            await party.move()
            began = time.perf_counter()
            await party.mover()
            if time.perf_counter() - began > 0.001:  # otherwise it is the same person's turn again
                waits.append(time.perf_counter() - began)

    async with (
        seated(server, midgames(bygones.game_ids(), tables)) as people,
        seated(server, [against[n % len(against)] for n in range(rivals)]) as opponents,
    ):
        busy = [asyncio.create_task(keep_busy(party)) for party in opponents]
        while len(waits) < 4 * rivals:  # the workers start and load their searches
            await asyncio.sleep(0.1)
        waits.clear()
        before = budgets(server)
        replies = await paced(people, seconds, PERIOD)
        total, count = (now - then for now, then in zip(budgets(server), before, strict=True))
        for task in busy:
            task.cancel()
    bots = [f"{1000 * total / count:.0f}", f"{percentiles(waits)[0]:.0f}"] if rivals else ["", ""]
    return rivals, *bots, *(f"{ms:.1f}" for ms in percentiles(replies))


def budgets(server):
    lines = server.http.get(f"{server.url}metrics").text.splitlines()
    metrics = dict(line.rsplit(" ", 1) for line in lines)
    return [float(metrics[f"bygones_bot_budget_seconds_{part}"]) for part in ("sum", "count")]


def load_rows(flags, fresh_server, fresh_database):
    echo = asyncio.run(echo_load(fresh_database(), flags.tables, flags.seconds))

    def row(name, rate, median, tail, cpu, kilobytes, megabytes):
        figures = f"{median:.1f}", f"{tail:.1f}", f"{tail / echo[2]:.1f}", f"{cpu:.2f}"
        return (
            name,
            round(rate),
            *figures,
            f"{cpu / echo[3]:.2f}",
            f"{kilobytes:.1f}",
            round(megabytes),
        )

    yield row("echo", *echo)
    for name in flags.games:
        games = bygones.game_ids() if name == "all" else [name]
        with fresh_server() as server:
            yield row(name, *asyncio.run(table_load(server, games, flags.tables, flags.seconds)))


def bot_rows(flags, fresh_server):
    with fresh_server() as server:
        for rivals in 0, flags.bots:
            yield asyncio.run(bot_load(server, flags.tables // 5, rivals, flags.seconds))


async def come_and_go(server, tables):
    async with seated(server, tables) as parties:
        for party in parties * 3:
            await party.move()


def churn_rows(flags, fresh_server, batch=100):
    tables = list(midgames(bygones.game_ids(), batch))
    with fresh_server() as server:
        for gone in range(batch, flags.churn + 1, batch):
            asyncio.run(come_and_go(server, tables))
            if gone % 1000 == 0:
                yield gone, round(psutil.Process(server.process.pid).memory_info().rss / 1e6)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--games", nargs="+", default=["all"], help="game ids; all mixes them")
    parser.add_argument("--bots", type=int, help="instead, overload the bots with so many tables")
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--churn", type=int, help="instead, let so many tables come and go")
    flags = parser.parse_args()
    allow_many_sockets()
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        postgres = flags.postgres and stack.enter_context(Postgres())

        def fresh_database():
            return postgres.new_database() if postgres else f"{tempfile.mkdtemp(dir=folder)}/t.db"

        def fresh_server():
            return Server(folder, database=fresh_database(), limits=LIMITS)

        if flags.bots:
            columns = ["tables with an expert", "its budget ms", "median wait for it ms"]
            print_table([*columns, "people's median ms", "p99 ms"], bot_rows(flags, fresh_server))
        elif flags.churn:
            print_table(["tables that have come and gone", "MB"], churn_rows(flags, fresh_server))
        else:
            print_table(COLUMNS, load_rows(flags, fresh_server, fresh_database))


if __name__ == "__main__":
    main()
