"""What a tournament keeps on disk: its checkpoint, and the file of its records."""

import os
import re
import zlib
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from bygones.core.errors import FileError
from bygones.core.files.atomic import writing
from bygones.core.files.outputs import Kind, start_of
from bygones.lab import checkpoints
from bygones.lab.tournaments.playing import Forfeit, Schedule, Totals

FORMAT = 1

_ADVICE = "choose another --checkpoint, or --restart to drop it"
_CHUNK = 1 << 20
_START = re.compile(rb'\{"format":1,"version":"[^"]+","fingerprint":')
_HEADER = re.compile(
    r'(\[(Format|Game|Players|Rules|Position|Resigned|Result|Seat\d|Seats|Termination) ".*"\])?\n'
)
_MOVES = re.compile(r"\d[^{(;!?]*")

KIND = Kind(
    "a tournament's progress that this version knows", lambda file: _START.match(start_of(file))
)


class Written(NamedTuple):
    """The part of the record file that holds the games counted so far."""

    size: int = 0
    crc: int = 0


class State(NamedTuple):
    totals: Totals
    written: Written


def save(file: Path, schedule: Schedule, state: State) -> None:
    totals, written = state
    contents = [
        schedule.match.seed,
        [*totals.scores.items()],
        totals.counts,
        totals.forfeits,
        written,
    ]
    checkpoints.save(file, FORMAT, _fingerprint(schedule), contents, schedule.match.entrants)


def load(file: Path, schedule: Schedule, *, any_seed: bool) -> tuple[Schedule, State] | None:
    """With `any_seed`, the schedule takes the checkpoint's seed."""
    with checkpoints.opened(file, KIND, "tournament", _ADVICE) as whole:
        if whole is None:
            return None
        stored = checkpoints.contents(
            whole, FORMAT, _fingerprint(schedule), schedule.match.entrants
        )
        seed, scores, counts, forfeits, written = stored
        if seed != schedule.match.seed and not any_seed:
            raise checkpoints.MismatchError
        totals = Totals(
            Counter({tuple(map(tuple, table)): count for table, count in scores}),
            Counter(counts),
            [Forfeit(*one) for one in forfeits],
        )
        return replace(schedule, match=replace(schedule.match, seed=seed)), State(
            totals, Written(*written)
        )


def _fingerprint(schedule: Schedule) -> str:
    match = schedule.match
    settings = schedule.names, match.opening, match.limit, schedule.keeps_records
    return checkpoints.digest(checkpoints.described(match.setup), *settings)


def begin_records(file: Path, written: Written) -> None:
    """Empty the file or, in a resumed run, drop the games that came after the checkpoint."""
    with writing(file):
        if written.size and (not file.is_file() or _crc(file, written.size) != written.crc):
            cause = "this no longer holds the games played so far; use --restart to play them again"
            raise FileError(cause, source=str(file))
        with file.open("ab") as stream:
            stream.truncate(written.size)


def add_records(file: Path, written: Written, records: str) -> Written:
    data = records.encode(errors="replace")
    with writing(file), file.open("ab") as stream:
        stream.write(data)
    return Written(written.size + len(data), zlib.crc32(data, written.crc))


def sync_records(file: Path) -> None:
    with writing(file), file.open("ab") as stream:
        os.fsync(stream.fileno())


def _crc(file: Path, size: int) -> int:
    crc = 0
    with file.open("rb") as stream:
        for start in range(0, size, _CHUNK):
            crc = zlib.crc32(stream.read(min(_CHUNK, size - start)), crc)
    return crc


def _is_records(file: Path) -> bool:
    """Games numbered from 1, with no tag or comment added. Their seed makes them again."""
    games, begun, in_board = 0, 0, False
    with file.open(encoding="utf-8", newline="\n") as lines:
        while line := lines.readline(_CHUNK):
            if in_board or line == "[Board]\n":
                in_board = line != "[/Board]\n"
            elif line.startswith(f'[Tournament "game {games + 1} of seed '):
                games += 1
            elif line.startswith("[") and not line.endswith("\n"):
                break  # the disk was full
            elif not (_HEADER.fullmatch(line) or (games == begun and _MOVES.fullmatch(line))):
                return False
            begun += line.startswith("[Game ")
    return games > 0


RECORDS = Kind("the unedited records of one tournament", _is_records)
