# Bellman-Ford: each round allows one more flight.
class Solution:
    def findCheapestPrice(self, n: int, flights: list[list[int]], k: int) -> int:
        best = {0: 0}
        for _ in range(k + 1):
            before = dict(best)
            for u, v, price in flights:
                if u in before and (v not in best or before[u] + price < best[v]):
                    best[v] = before[u] + price
        return best.get(n - 1, -1)
