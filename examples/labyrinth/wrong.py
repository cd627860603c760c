"""Wrong: it follows the walk back from B, and forgets to reverse it."""

STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}

rows = int(input().split()[0])
floor = {(row, col): tile for row in range(rows) for col, tile in enumerate(input()) if tile != "#"}
start, goal = (next(cell for cell, tile in floor.items() if tile == end) for end in "AB")
came_from, queue = {start: (start, "")}, [start]
for row, col in queue:
    for letter, (down, right) in STEPS.items():
        cell = (row + down, col + right)
        if cell in floor and cell not in came_from:
            came_from[cell] = ((row, col), letter)
            queue.append(cell)
walk = []
while goal in came_from and goal != start:
    goal, letter = came_from[goal]
    walk.append(letter)
print(f"YES\n{len(walk)}\n{''.join(walk)}" if walk else "NO")
