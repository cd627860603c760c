# Keeps one cost for each cell, whatever the heading, and lets ties go on.
from collections import deque


class Solution:
    def cheapestTrack(self, board: list[list[int]]) -> int:
        n = len(board)
        least = {(0, 0): 0}
        queue = deque([(0, 0, 0, 0), (0, 0, 1, 0)])
        while queue:
            r, c, heading, cost = queue.popleft()
            for d, (nr, nc) in enumerate(((r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c))):
                total = cost + (100 if d == heading else 600)
                if 0 <= nr < n and 0 <= nc < n and board[nr][nc] == 0 and total <= least.get((nr, nc), total):
                    least[nr, nc] = total
                    queue.append((nr, nc, d, total))
        return least.get((n - 1, n - 1), -1)
