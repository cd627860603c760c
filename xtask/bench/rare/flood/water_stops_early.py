# Spreads the water for as many minutes as it needs to cross an open grid in a straight line.
from collections import deque


def main() -> None:
    h, w = map(int, input().split())
    stride = w + 1
    grid = "#" * stride + "".join(input() + "#" for _ in range(h)) + "#" * stride
    steps = (1, stride, -1, -stride)
    front = [cell for cell, tile in enumerate(grid) if tile == "*"]
    flooded = dict.fromkeys(front, 0)
    for minute in range(1, max(h, w)):
        front = list({cell + step for cell in front for step in steps if grid[cell + step] in ".S"} - flooded.keys())
        flooded.update(dict.fromkeys(front, minute))
    queue, seen = deque([(grid.find("S"), 1)]), set()
    while queue:
        cell, minute = queue.popleft()
        for near in (cell + step for step in steps):
            if grid[near] == "T":
                print(minute)
                return
            if grid[near] == "." and near not in seen and flooded.get(near, minute + 1) > minute:
                seen.add(near)
                queue.append((near, minute + 1))
    print(-1)


if __name__ == "__main__":
    main()
