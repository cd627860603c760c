"""The generator of a hand-made stress loop: `generator.py dream|gravity SEED` prints one small grid."""

import random
import sys


def main(puzzle: str, seed: str) -> None:
    rng = random.Random(int(seed))
    rows, cols = rng.randint(2, 6), rng.randint(2, 6)
    cells = rng.choices("011234" if puzzle == "dream" else "..#", k=rows * cols)
    if puzzle == "dream":
        cells[0] = cells[-1] = "1"
    else:
        captain, doctor = rng.sample(range(rows * cols), 2)
        cells[captain], cells[doctor] = "C", "D"
    print(rows, cols)
    for row in range(rows):
        print(*cells[row * cols : (row + 1) * cols], sep=" " if puzzle == "dream" else "")


if __name__ == "__main__":
    main(*sys.argv[1:])
