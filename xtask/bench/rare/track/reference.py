# Dijkstra's algorithm over cells and headings.
from heapq import heappop, heappush


class Solution:
    def cheapestTrack(self, board: list[list[int]]) -> int:
        n = len(board)
        heap = [(0, 0, 0, 0), (0, 0, 0, 1)]
        done = set()
        while heap:
            cost, r, c, heading = heappop(heap)
            if r == c == n - 1:
                return cost
            if (r, c, heading) in done:
                continue
            done.add((r, c, heading))
            for d, (nr, nc) in enumerate(((r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c))):
                if 0 <= nr < n and 0 <= nc < n and board[nr][nc] == 0:
                    heappush(heap, (cost + (100 if d == heading else 600), nr, nc, d))
        return -1
