"""Solve Triple Junction's stored endings anew: `python -m scripts.endings`. It needs 1 GB."""

import io
from typing import Any

import numpy as np

from bygones.core.files.atomic import write_file
from bygones.core.setup import Setup
from bygones.games.triple_junction.ai.endgame import solved
from bygones.games.triple_junction.ai.retrograde import groups
from bygones.games.triple_junction.ai.stored_endings import FOLDER, RULES, images
from bygones.games.triple_junction.rules.bitboards import PAGES

NO_LINES_USED = ((0,) * PAGES,) * 3


def main() -> None:
    least = {men: images(groups(men)).min(axis=1) == groups(men) for men in (3, 4, 5)}
    for name, rules in RULES.items():
        arrays: dict[str, Any] = {}
        for men in ((4, 4), (5, 3)):
            tables = solved(Setup.of("triple-junction", 2, rules), NO_LINES_USED, men)
            for own, entries in dict(zip(men, tables, strict=True)).items():
                arrays[f"groups/{own}"] = groups(own)[least[own]]
                arrays[f"entries/{own}"] = kept = entries[least[own]]
                print(f"{name}, {own} men to move: the longest takes {kept.max() - 1} turns")
        np.savez_compressed(packed := io.BytesIO(), **arrays)
        write_file(FOLDER / f"{name}.npz", packed.getvalue())


if __name__ == "__main__":
    main()
