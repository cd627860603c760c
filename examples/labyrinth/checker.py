"""checker.py INPUT OUTPUT ANSWER exits with 0 if the output is right and with 1 if not, as testlib's checkers do."""

from __future__ import annotations

import sys
from pathlib import Path

STEPS = {"L": (0, -1), "R": (0, 1), "U": (-1, 0), "D": (1, 0)}


def objection(given: list[str], output: list[str], answer: list[str]) -> str | None:
    if output[:2] != answer[:2] or len(output) != len(answer):
        return f"the answer starts with {' '.join(answer[:2])}"
    if answer == ["NO"]:
        return None
    floor = {(row, col): tile for row, line in enumerate(given[2:]) for col, tile in enumerate(line) if tile != "#"}
    row, col = next(cell for cell, tile in floor.items() if tile == "A")
    for count, letter in enumerate(output[2], 1):
        down, right = STEPS.get(letter, (-row - 1, 0))
        row, col = row + down, col + right
        if (row, col) not in floor:
            return f"step {count} leaves the floor"
    return None if floor[row, col] == "B" and len(output[2]) == len(answer[2]) else "the walk is no shortest way to B"


sys.exit(objection(*(Path(path).read_text().split() for path in sys.argv[1:4])))
