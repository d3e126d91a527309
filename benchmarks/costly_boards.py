"""The CPU time of the costliest boards that we know of, against the shipped board's.

Run `python -m benchmarks.costly_boards`. Each input is within every limit of size.
"""

import time
from contextlib import suppress
from functools import partial
from itertools import count

from bygones.core.boards import read_board
from bygones.core.box.registry import find_box
from bygones.core.errors import BygonesError
from bygones.core.files.fields import read_toml
from bygones.core.rulebook.manuscript import rulebook
from bygones.core.setup import Setup
from bygones.core.workshop import drafts
from bygones.printing.kit import make_kit
from bygones.service.protocol.requests import DraftRequest
from bygones.service.routes.workshop import checked

WIFE = "my-wife-and-i"
RULES = {"aisle_moves": "creep"}
LONGEST_PAD = {"rounds": 20, "spinners": "shared"}
_names = count()


def largest_town(shop="Ẉ ẉ " * 15):
    """Each has a new name, so that no cache has seen it."""
    squares = [(row, lane) for row in range(1, 243) for lane in (0, 1)]
    return {
        "name": f"Town {next(_names)}",
        "road": 200,
        "aisle": 40,
        "purchases": [{"row": r, "lane": n, "gain": 1, "shop": shop} for r, n in squares[:400]],
        "safeties": [{"row": row, "lane": lane, "colour": "red"} for row, lane in squares],
    }


def usual_town():
    shipped = drafts.draft_of(drafts.shipped_as(find_box(WIFE)))
    return shipped | {"name": f"Town {next(_names)}"}


def setup_of(town):
    return drafts.inspect(drafts.fields_of(find_box(WIFE), town), 2, RULES).setup


def check(draft, game=WIFE):
    return checked(DraftRequest(game=game, rules=RULES if game == WIFE else {}, draft=draft))


def book(setup):
    return [diagram.svg() for rule in rulebook(setup).rules for diagram in rule.diagrams]


def check_file(text):
    return drafts.inspect(read_toml(text), 2, RULES)


def cases():
    faulty = largest_town()
    for safety in faulty["safeties"][-30:]:
        safety["colour"] = "mauve"
    entries = "".join(f"{{row={n % 200 + 1},gain=1,lane={n // 200}}},\n" for n in range(370))
    top = f'game="{WIFE}"\nroad=200\naisle=4\n'
    file = f"{top}purchases=[\n{entries}" + "{row=0},\n" * 30 + "]\n" + "#\n" * 4000
    usual_file = setup_of(usual_town()).board.to_toml()
    unknown = {"numbers": {f"k{n}": 1 for n in range(150_000)}}
    return {
        "workshop/check": [
            ("shipped", partial(check, usual_town())),
            ("largest town", partial(check, largest_town())),
            ("30 mistakes at its end", partial(check, faulty)),
            ("150,000 unknown keys", partial(check, unknown, "triple-junction")),
            (
                "a row of 500,000 cells",
                partial(check, {"layouts": {"a": [[1] * 500_000] * 2}}, "pa-ka"),
            ),
        ],
        "workshop/open": [
            ("shipped", partial(read_board, usual_file)),
            ("largest town", partial(read_board, setup_of(largest_town()).board.to_toml())),
        ],
        "board check": [
            ("shipped", partial(check_file, usual_file)),
            ("30 mistakes at its end", partial(check_file, file)),
        ],
        "rulebook": [
            ("shipped", partial(book, setup_of(usual_town()))),
            ("largest town", partial(book, setup_of(largest_town()))),
        ],
        "kit": [
            ("shipped", partial(make_kit, setup_of(usual_town()))),
            ("largest town", partial(make_kit, setup_of(largest_town()))),
            ("PA-KA's longest pad", partial(make_kit, Setup.of("pa-ka", 4, LONGEST_PAD))),
        ],
    }


def seconds(work):
    start = time.process_time()
    with suppress(BygonesError):
        work()
    return time.process_time() - start


def main():
    for game in WIFE, "pa-ka":
        make_kit(Setup.of(game))  # compiles, and fills the caches that any server has full
    for job, inputs in cases().items():
        costs = [(name, seconds(work)) for name, work in inputs]
        for name, cost in costs:
            print(f"{job:<16}{name:<26}{cost:8.3f} s{cost / costs[0][1]:8.1f} ×", flush=True)


if __name__ == "__main__":
    main()
