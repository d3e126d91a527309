"""One source of chance for all seats, fixed when the table is made and checkable afterwards."""

import hashlib
import hmac
import secrets
from typing import NamedTuple


def new_seed() -> str:
    return secrets.token_hex(32)


def commitment(seed: str) -> str:
    return hashlib.sha256(bytes.fromhex(seed)).hexdigest()


class Fate(NamedTuple):
    """The luck of one token. Asking twice cannot change it; a take back starts a new branch."""

    seed: str
    branch: int
    number: int

    def random(self) -> float:
        place = f"{self.branch}:{self.number}".encode()
        return int.from_bytes(hmac.digest(bytes.fromhex(self.seed), place, "sha256")[:6]) / 2**48
