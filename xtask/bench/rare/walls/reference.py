# Breadth-first search over cells and walls passed. A later visit counts only if it has passed fewer walls.
from collections import deque


class Solution:
    def shortestPath(self, grid: list[list[int]], k: int) -> int:
        m, n = len(grid), len(grid[0])
        fewest = [[k + 1] * n for _ in range(m)]
        queue = deque([(0, 0, 0, 0)])
        while queue:
            r, c, passed, steps = queue.popleft()
            if passed >= fewest[r][c]:
                continue
            fewest[r][c] = passed
            if (r, c) == (m - 1, n - 1):
                return steps
            for nr, nc in ((r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c)):
                if 0 <= nr < m and 0 <= nc < n:
                    queue.append((nr, nc, passed + grid[nr][nc], steps + 1))
        return -1
