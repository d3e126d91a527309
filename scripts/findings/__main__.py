"""Play again each study whose rules or bots have changed, and remake the docs' tables.

Ctrl-C keeps a study's games so far, and the same command goes on from them.
"""

import argparse
import time
from pathlib import Path

from bygones.cli.lab_flags import progress_bar
from bygones.core.files.atomic import write_file
from bygones.lab.pools import open_pool
from bygones.lab.workers import Workers
from scripts.findings import pages, store, strategy, studies

CHECKPOINTS = Path(__file__).parents[2] / "build/findings"


def refresh(game: str, workers: Workers) -> None:
    stored, files = store.load(game), studies.study_files(game)
    for name in store.stale(game, stored):
        began = time.process_time()
        if name == store.STRATEGY:
            stored[name] = strategy.play(game)
        else:
            with progress_bar(files[name].name) as show:
                stored["studies"][name] = studies.play(files[name], CHECKPOINTS, workers, show)
        store.save(game, stored)
        print(f"{game} {name}: {time.process_time() - began:.0f} s of CPU", flush=True)
    store.save(game, store.load(game))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m scripts.findings", description=__doc__)
    parser.add_argument("--game", action="append", choices=store.GAMES, help="all by default")
    parser.add_argument("--jobs", type=int, help="threads; all cores by default")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="of a Dask cluster")
    chosen = parser.parse_args()
    with open_pool(chosen.jobs, chosen.scheduler, alone=False) as pool:
        for game in chosen.game or store.GAMES:
            refresh(game, pool)
    for page in pages.PAGES:
        write_file(page, pages.remade(page.read_text("utf-8")))
