"""Breadth-first search that carries each walk along."""

STEPS = {"L": (0, -1), "R": (0, 1), "U": (-1, 0), "D": (1, 0)}

rows = int(input().split()[0])
floor = {(row, col): tile for row in range(rows) for col, tile in enumerate(input()) if tile != "#"}
queue = [(cell, "") for cell, tile in floor.items() if tile == "A"]
for (row, col), walk in queue:
    tile = floor.pop((row, col), None)
    if tile == "B":
        print("YES", len(walk), walk, sep="\n")
        break
    if tile:
        queue.extend(((row + down, col + right), walk + letter) for letter, (down, right) in STEPS.items())
else:
    print("NO")
