"""Each machine instruction against its Python twin."""

import random
import time

import numba
import numpy as np

from bygones.core.jit import machine
from bygones.core.jit.numba_backend import dispatchers  # noqa: F401 - tells Numba of the twins
from bygones.core.structs import Ints, array, new

RNG = random.Random(1)
WORDS = [1, 1 << 62, (1 << 63) - 1, *(RNG.getrandbits(63) for _ in range(50))]
SIGNED = [*WORDS, -1, -(1 << 63), *(-word for word in WORDS)]
COMPARED = set()


def both(twin, call):
    """`call`, which uses `twin`, as plain Python and compiled."""
    COMPARED.add(twin.__name__)
    return call, numba.njit(call)


COUNT = both(machine.count_bits, lambda word: machine.count_bits(word))
LOWEST = both(machine.lowest_bit, lambda word: machine.lowest_bit(word))
NTH = both(machine.nth_bit, lambda word, n: machine.nth_bit(word, n))
SCRAMBLE = both(machine.scramble, lambda word: machine.scramble(word))
COPY = both(machine.copy_struct, lambda a, b: machine.copy_struct(a[0], b[0]))
CLEAR = both(machine.clear_struct, lambda a: machine.clear_struct(a[0]))
READ = both(machine.read_fresh, lambda words: machine.read_fresh(words))
CLOCK = both(machine.read_clock, lambda: machine.read_clock())
PREFETCH = both(machine.prefetch, lambda words: (machine.prefetch(words, 1), words[1])[1])
ADD = both(machine.add_rows, lambda a, amounts: machine.add_rows(a[0].rows, 0, 1, 2, amounts))
DOT = both(machine.rectified_dot, lambda a: machine.rectified_dot(a[0].rows, 2, 3))


class Matrix:
    rows: Ints = array(4, 32, dtype=np.int16)


class Short:
    one: int
    some: Ints = array(3, dtype=np.int8)


class Long(Short):
    more: int


def test_no_instruction_is_left_out():
    public = {name for name, one in vars(machine).items() if hasattr(one, "__code__")}
    own = {name for name in public if getattr(machine, name).__module__ == machine.__name__}
    assert {name for name in own if not name.startswith("_")} == COMPARED


def test_bits():
    for word in SIGNED:
        places = [place for place in range(64) if word >> place & 1]
        assert [way(word) for way in COUNT] == [len(places)] * 2
        assert [way(word) for way in LOWEST] == [places[0]] * 2
        for way in NTH if word > 0 else ():
            assert [way(word, n) for n in range(len(places))] == places


def test_scrambling():
    plain, compiled = SCRAMBLE
    assert plain(1) == 0xE220A8397B1DCDAF >> 1  # SplitMix64's published first output for seed 0
    assert [compiled(word) for word in SIGNED] == [plain(word) for word in SIGNED]


def test_structs():
    for copy, clear in zip(COPY, CLEAR, strict=True):
        short, long = new(Short), new(Long)
        short["one"], short["some"], long["more"] = 7, (1, 2, 3), 9
        copy(short, long)
        assert (long[0].one, long[0].some.tolist(), long[0].more) == (7, [1, 2, 3], 9)
        clear(short)
        assert not any(short.tobytes())
        copy(long, short)
        assert (short[0].one, short[0].some.tolist()) == (7, [1, 2, 3])


def test_the_clock_is_pythons():
    readings = [time.monotonic_ns(), *(way() for way in CLOCK), time.monotonic_ns()]
    assert readings == sorted(readings)


def test_arrays():
    words = np.array([5, 6])
    assert [way(words) for way in (*READ, *PREFETCH)] == [5, 5, 6, 6]


def test_rows():
    for add, dot in zip(ADD, DOT, strict=True):
        matrix = new(Matrix)
        matrix["rows"][0] = np.tile([[9, 9], [1, 32_000], [300, -500], [400, -1000]], 16)
        add(matrix, (2, -3))
        assert matrix["rows"][0, 0].tolist() == [1 + 600 - 1200, 34_000 - 65_536] * 16
        assert dot(matrix) == 16 * 300 * 400
