# Dijkstra's algorithm over the cells where the puck rests.
from heapq import heappop, heappush


def main() -> None:
    h, w = map(int, input().split())
    grid = [input() for _ in range(h)]
    heap = [(0, r, c) for r in range(h) for c in range(w) if grid[r][c] == "S"]
    done = set()
    while heap:
        slid, r, c = heappop(heap)
        if grid[r][c] == "T":
            print(slid)
            return
        if (r, c) in done:
            continue
        done.add((r, c))
        for dr, dc in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            total, nr, nc = slid, r, c
            while 0 <= nr + dr < h and 0 <= nc + dc < w and grid[nr + dr][nc + dc] != "#":
                total, nr, nc = total + 1, nr + dr, nc + dc
            heappush(heap, (total, nr, nc))
    print(-1)


if __name__ == "__main__":
    main()
