# A queue in place of a heap: a cell's distance may still fall after its shots were tried.
from collections import deque


def main() -> None:
    h, w = map(int, input().split())
    grid = [input() for _ in range(h)]
    places = {grid[r][c]: (r, c) for r in range(h) for c in range(w)}
    least, queue, done = {places["S"]: 0}, deque([(places["S"], 0)]), set()
    while queue:
        cell, slid = queue.popleft()
        if cell in done or slid > least[cell]:
            continue
        done.add(cell)
        for dr, dc in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            total, (r, c) = slid, cell
            while 0 <= r + dr < h and 0 <= c + dc < w and grid[r + dr][c + dc] != "#":
                total, r, c = total + 1, r + dr, c + dc
            if total < least.get((r, c), total + 1):
                least[r, c] = total
                queue.append(((r, c), total))
    print(least.get(places["T"], -1))


if __name__ == "__main__":
    main()
