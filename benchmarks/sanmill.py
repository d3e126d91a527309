"""Our expert beside Sanmill, on one thread each: matches at equal time, and nodes a second.

Sanmill counts its time in whole seconds. For quicker games, build it with a smaller unit in
`SearchEngine::is_timeout`, and give `--move-time` in that unit.

Its one-time rule is our `reuse=by-points`. A game in which the two programs disagree is void, and
its cause is printed. Sanmill prints no node count, so the speed part reads the search's own counter
from the process, which needs Linux, `nm` and a build with its symbols.
"""

import argparse
import random
import re
import subprocess
import sys
import time
from pathlib import Path

import bygones
from benchmarks.duel import COLUMNS, Clock, Duel, VoidGameError
from benchmarks.measure import print_table
from benchmarks.playing import play_out
from bygones.bots.search import Budget, search_for

SETTINGS = {
    "SkillLevel": 30,
    "DeveloperMode": "false",
    "DrawOnHumanExperience": "false",
    "PiecesCount": 9,
    "HasDiagonalLines": "true",
}
READINGS = "free", "by-points"
TRIES = 3


class Sanmill:
    def __init__(self, program, reuse, move_time):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._process = subprocess.Popen([program], text=True, bufsize=1, **pipes)
        once = str(reuse != "free").lower()
        for name, value in {**SETTINGS, "MoveTime": move_time, "OneTimeUseMill": once}.items():
            self._say(f"setoption name {name} value {value}")
        self._program = program

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.communicate()

    def _say(self, line):
        self._process.stdin.write(f"{line}\n")

    def _await(self, pattern):
        for line in self._process.stdout:
            if found := re.search(pattern, line):
                return found
        raise SystemExit("Sanmill stopped.")

    def follow(self, game):
        """Give it the game so far, and check that it has the same mover, step and men."""
        self._say("isready")
        self._await("readyok")
        self._say(f"position startpos moves {' '.join(game.history)}\nd")
        board, side, action = self._await(r"Fen: (\S+) (\w) \w (\w)").groups()
        theirs = "wb".index(side), action == "r", [board.count(mark) for mark in "O@"]
        men = [len(points) for points in game.view(None)["men"]]
        if theirs != (game.to_move, game.legal_moves()[0].startswith("x"), men):
            raise void(game, f"Sanmill has {board} {side} {action}")

    def choose(self, game):
        """For the game that it last followed."""
        for _ in range(TRIES):  # a search that its clock cuts short can leave a stale answer
            self._say("go")
            token = self._await(r"bestmove (\S+)")[1]
            # It is still printing from the position that it searched.
            self._await(r"total:|^Unique move|^Draw$| wins$")
            if token in game.legal_moves():
                return token
            print(f"Sanmill answered {token} after {game.length} tokens.", file=sys.stderr)
        raise void(game, f"Sanmill answers {token}")

    def nodes(self):
        """How many moves its search has tried since it started."""
        symbols = subprocess.check_output(["nm", "-C", self._program], text=True)
        counter = re.search(r"^(\w+) . Search::search\(.*::nodeCounter", symbols, re.MULTILINE)
        if not counter:
            raise SystemExit("This build of Sanmill has no symbol for its node counter.")
        process = Path("/proc", str(self._process.pid))
        base = int((process / "maps").read_text().partition("-")[0], 16)
        with (process / "mem").open("rb", buffering=0) as memory:
            memory.seek(base + int(counter[1], 16))
            return int.from_bytes(memory.read(8), sys.byteorder)


def void(game, cause):
    print(f"Void: {cause}, after {' '.join(game.history)}", file=sys.stderr)
    return VoidGameError()


def match(chosen, reuse):
    with Sanmill(chosen.program, reuse, chosen.move_time) as peer:
        expert = bygones.bot("expert", seconds=chosen.seconds, seed=1)
        duel = Duel({"reuse": reuse}, Clock(expert), Clock(peer))
        return f"`reuse={reuse}`", *duel.play(chosen.games, chosen.seed, watch=peer.follow)


def positions(sliding):
    """From games between casual bots: early in the placing, or with both sides sliding."""
    rng = random.Random(1)
    while True:
        game = bygones.new_game("triple-junction", reuse="free")
        player = bygones.bot("casual", nodes=2000, seed=rng.getrandbits(30))
        length = rng.randrange(22, 30) if sliding else rng.randrange(2, 10)
        play_out(game, player.choose, until=lambda game, length=length: game.length >= length)
        view = game.view(None)
        sides = list(map(len, view["men"]))
        open_game = game.to_move is not None and len(game.legal_moves()) > 1
        if open_game and (not sliding or (not any(view["hands"]) and min(sides) > 4)):
            yield game


def speed(chosen, sliding):
    nodes, seconds = [0, 0], [0.0, 0.0]
    with Sanmill(chosen.program, "free", chosen.move_time) as peer:
        for seed, game in zip(range(chosen.positions), positions(sliding), strict=False):
            search = search_for(game.setup.box).search
            search(game, Budget(nodes=1), seed)  # so that no loading is timed
            peer.follow(game)
            began = time.perf_counter()
            ours = search(game, Budget(seconds=chosen.seconds), seed)
            between = time.perf_counter()
            peer.choose(game)
            seconds = [seconds[0] + between - began, seconds[1] + time.perf_counter() - between]
            nodes = [nodes[0] + ours.nodes, peer.nodes()]
    us, them = (count / took / 1e6 for count, took in zip(nodes, seconds, strict=True))
    return "sliding" if sliding else "placing", f"{us:.1f}", f"{them:.1f}", f"{us / them:.2f} ×"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the path of Sanmill 7.4.6, built with optimisation")
    parser.add_argument("--part", action="append", choices=[*READINGS, "speed"])
    parser.add_argument("--games", type=int, default=60, help="of each match, not counting void")
    parser.add_argument("--positions", type=int, default=20, help="of each phase, for the speed")
    parser.add_argument("--seconds", type=float, default=1.0, help="for each of our tokens")
    parser.add_argument("--move-time", type=int, default=1, help="Sanmill's MoveTime, to match")
    parser.add_argument("--seed", type=int, default=1, help="of the openings")
    chosen = parser.parse_args()
    parts = chosen.part or [*READINGS, "speed"]
    if readings := [reuse for reuse in READINGS if reuse in parts]:
        print_table(["rules", *COLUMNS], (match(chosen, reuse) for reuse in readings))
    if "speed" in parts:
        columns = ["phase", "our million nodes a second", "Sanmill's", "ratio"]
        print_table(columns, (speed(chosen, sliding) for sliding in (False, True)))
