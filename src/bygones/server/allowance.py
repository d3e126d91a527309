"""Rate limits."""

import ipaddress
import time
from collections import OrderedDict

from bygones.core.sentences import say
from bygones.service.errors import TooFastError

_REMEMBERED = 10_000


class Allowance:
    """A bucket of `burst` that refills at `rate` a second."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate, self._burst = rate, burst
        self._left, self._counted = burst, time.monotonic()

    def take(self, cost: int = 1) -> float:
        """Take `cost` and return 0, or return the seconds until there is enough."""
        now = time.monotonic()
        self._left = min(self._burst, self._left + (now - self._counted) * self._rate)
        self._counted = now
        if self._left < cost:
            return (cost - self._left) / self._rate
        self._left -= cost
        return 0

    def owe(self, cost: int) -> None:
        self._left -= min(cost, self._burst)


class Allowances:
    """One for each address that was lately heard from."""

    def __init__(self, per_minute: int) -> None:
        self._per_minute = per_minute
        self._known: OrderedDict[str, Allowance] = OrderedDict()

    def spend(self, address: str, cost: int = 1) -> None:
        if self._of(address).take(min(cost, self._per_minute)):
            raise TooFastError(
                say(
                    "That is over the limit of {most} requests a minute. Wait a moment.",
                    most=self._per_minute,
                )
            )

    def owe(self, address: str, cost: int) -> None:
        """For work that has been done."""
        self._of(address).owe(cost)

    def _of(self, address: str) -> Allowance:
        allowance = self._known.pop(address, None)
        self._known[address] = allowance or Allowance(self._per_minute / 60, self._per_minute)
        if len(self._known) > _REMEMBERED:
            self._known.popitem(last=False)
        return self._known[address]


def client_address(client: tuple[str, int] | None) -> str:
    """The address by which limits are counted. One IPv6 subscriber has a whole /64."""
    host = client[0] if client else ""
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
