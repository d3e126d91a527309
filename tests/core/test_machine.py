import random

import numba

from bygones.core.jit.machine import nth_bit


def test_nth_bit_compiled_and_not_agree_with_counting():
    compiled, rng = numba.njit(lambda mask, n: nth_bit(mask, n)), random.Random(1)
    for mask in 1, 1 << 62, (1 << 63) - 1, *(rng.getrandbits(63) for _ in range(50)):
        places = [place for place in range(63) if mask >> place & 1]
        for way in nth_bit, compiled:
            assert [way(mask, n) for n in range(len(places))] == places
