"""The time that clocks go by. It passes only while a service is up, so a restart costs nobody."""

import time


def wall_time() -> int:
    """Unix milliseconds."""
    return time.time_ns() // 1_000_000


class Uptime:
    """This one knows of no earlier run, so a restart gives back the time of the move in hand."""

    def __init__(self) -> None:
        self.began = wall_time()
        self.needed = False
        """Whether any clock has run, so that this run is worth remembering."""

    def spans(self, now: int) -> list[tuple[int, int]]:
        """When a service was up, in the order of their starts. They may overlap."""
        return [(self.began, now)]

    def since(self, moment: int) -> int:
        """For how many milliseconds a service has been up since then."""
        total, now = 0, wall_time()
        for start, stop in self.spans(now):
            total += max(min(stop, now) - max(start, moment), 0)
            moment = max(moment, stop)
        return total
