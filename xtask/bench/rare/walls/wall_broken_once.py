# A later way with more breaks left may enter an open cell again, but never a wall.
from collections import deque


class Solution:
    def shortestPath(self, grid: list[list[int]], k: int) -> int:
        m, n = len(grid), len(grid[0])
        most_left, last_entered = {(0, 0): k}, {(0, 0): 0}
        queue = deque([(0, 0, k, 0)])
        while queue:
            r, c, left, steps = queue.popleft()
            if (r, c) == (m - 1, n - 1):
                return steps
            for nr, nc in ((r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c)):
                if not (0 <= nr < m and 0 <= nc < n) or left - grid[nr][nc] <= most_left.get((nr, nc), -1):
                    continue
                if grid[nr][nc] and last_entered.get((nr, nc), steps) != steps:
                    continue
                most_left[nr, nc], last_entered[nr, nc] = left - grid[nr][nc], steps
                queue.append((nr, nc, left - grid[nr][nc], steps + 1))
        return -1
