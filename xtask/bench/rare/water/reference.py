# Floods inwards from the rim, always from the lowest level.
from heapq import heapify, heappop, heappush


def main() -> None:
    h, w = map(int, input().split())
    height = [list(map(int, input().split())) for _ in range(h)]
    heap = [(height[r][c], r, c) for r in range(h) for c in range(w) if r in (0, h - 1) or c in (0, w - 1)]
    heapify(heap)
    seen = {(r, c) for _, r, c in heap}
    volume = 0
    while heap:
        level, r, c = heappop(heap)
        volume += level - height[r][c]
        for nr, nc in ((r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c)):
            if 0 <= nr < h and 0 <= nc < w and (nr, nc) not in seen:
                seen.add((nr, nc))
                heappush(heap, (max(level, height[nr][nc]), nr, nc))
    print(volume)


if __name__ == "__main__":
    main()
