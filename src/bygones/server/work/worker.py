"""A worker process: it runs one job after another until its server's pipe closes.

Jobs and reports are pickles, each after its length. Only the server that started it can send any.
"""

import os
import pickle
import struct
import sys
import traceback
from contextlib import suppress
from typing import BinaryIO

from bygones.core.errors import BygonesError
from bygones.core.jit.dispatch import watch_compiling
from bygones.core.jit.entries import compiling_in_background

LENGTH = struct.Struct("<Q")
_NICENESS = 5


def packed(content: object) -> bytes:
    data = pickle.dumps(content)
    return LENGTH.pack(len(data)) + data


def _work(jobs: BinaryIO, reports: BinaryIO) -> None:
    def report(kind: str, content: object) -> None:
        reports.write(packed((kind, content)))
        reports.flush()

    while length := jobs.read(LENGTH.size):
        job = jobs.read(LENGTH.unpack(length)[0])
        try:
            with watch_compiling(lambda title: report("compiling", title)):
                with compiling_in_background():  # a game in the job is replayed here
                    function, arguments, with_progress = pickle.loads(job)
                progress = {"progress": lambda *counts: report("progress", counts)}
                report("done", function(*arguments, **(progress if with_progress else {})))
        except BygonesError as error:
            report("failed", error)
        except Exception:
            report("failed", RuntimeError(traceback.format_exc()))


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    with suppress(BrokenPipeError), os.fdopen(os.dup(1), "wb") as pipe:
        os.dup2(2, 1)  # a stray print must not garble the reports
        if hasattr(os, "register_at_fork"):  # a bot's children must not keep our pipes open
            null = os.open(os.devnull, os.O_RDWR)
            os.register_at_fork(
                after_in_child=lambda: [os.dup2(null, n) for n in (0, pipe.fileno())]
            )
        _work(sys.stdin.buffer, pipe)
