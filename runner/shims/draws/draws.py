"""Stands between a generator and Python's `random`. runner/src/problem/generator/draws.rs has the protocol."""

from __future__ import annotations

import atexit
import os
import random
import sys
from collections.abc import Iterator
from typing import Any

FRACTION_STEPS = 1 << 53
# A wider draw is told only by its leading bits.
WIDEST = 1 << 63

own_bits = random.Random.getrandbits
own_fraction = random.Random.random
script: Iterator[int] = iter([])
made: list[int] = []


def choose(bound: int, own: int) -> int:
    """The script's next draw, or else the generator's own."""
    if bound > WIDEST:
        own_share = own * WIDEST // bound
        share = choose(WIDEST, own_share)
        return own if share == own_share else share * bound // WIDEST
    drawn = min(next(script, own), bound - 1)
    made.append(drawn)
    return drawn


def below(self: random.Random, bound: int) -> int:
    if bound <= 0:
        return 0
    own = bound
    while own >= bound:
        own = own_bits(self, bound.bit_length())
    return choose(bound, own)


def bits(self: random.Random, count: int) -> int:
    return choose(1 << count, own_bits(self, count))


def fraction(self: random.Random) -> float:
    return choose(FRACTION_STEPS, int(own_fraction(self) * FRACTION_STEPS)) / FRACTION_STEPS


def tell_draws(descriptor: int) -> None:
    for stream in (sys.stdout, sys.__stdout__):
        if stream and not stream.closed:
            stream.flush()
    with open(descriptor, "w", encoding="ascii") as out:
        out.write("\n\x1e" + " ".join(map(str, made)))


def intercept() -> None:
    """To be called just before the generator runs."""
    global script
    script = map(int, sys.stdin.read().split())
    # All other methods rest on these three. The module's functions are the methods of one instance.
    patched: Any = random.Random
    patched._randbelow, patched.getrandbits, patched.random = below, bits, fraction
    instance = vars(random)["_inst"]
    vars(random).update(getrandbits=instance.getrandbits, random=instance.random)
    # For a generator that sets no seed.
    random.seed(int(sys.argv[1]))
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed(int(sys.argv[1]) % (1 << 32))
    atexit.register(tell_draws, os.dup(1))
