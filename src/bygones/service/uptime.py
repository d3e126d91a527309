"""The time that clocks go by. It passes only while a service is up, so a restart costs nobody."""

import time


def wall_time() -> int:
    """Unix milliseconds."""
    return time.time_ns() // 1_000_000


class Uptime:
    """This one knows of no earlier run, so a restart gives back the time of the move in hand."""

    grace = 0
    """For how many milliseconds a new run holds older clocks, while players come back."""

    def __init__(self) -> None:
        self.began = wall_time()
        self.needed = False
        """Whether any clock has run, so that this run is worth remembering."""

    def spans(self, now: int) -> list[tuple[int, int]]:
        """When a service was up, in the order of their starts. They may overlap."""
        return [(self.began, now)]

    def since(self, moment: int) -> int:
        """For how many milliseconds a service has been up since then."""
        total, counted, now = 0, moment, wall_time()
        for start, stop in self.spans(now):
            total += max(min(stop, now) - max(start + self.grace * (start > moment), counted), 0)
            counted = max(counted, stop)
        return total

    def pause(self, moment: int) -> int:
        """How much grace is left for a clock that was read then. None, if another server ran on."""
        now = wall_time()
        if self.began <= moment or any(a < self.began < b for a, b in self.spans(now)):
            return 0
        return max(self.began + self.grace - now, 0)
