# Dijkstra's algorithm settles each city once, however many stops its cheapest way took.
from heapq import heappop, heappush


class Solution:
    def findCheapestPrice(self, n: int, flights: list[list[int]], k: int) -> int:
        heap, settled = [(0, 0, 0)], set()
        while heap:
            total, city, taken = heappop(heap)
            if city == n - 1:
                return total
            if city in settled:
                continue
            settled.add(city)
            for u, v, price in flights:
                if u == city and taken <= k:
                    heappush(heap, (total + price, v, taken + 1))
        return -1
