# Mistake: marks a person when taken from the queue, not when put in, so one person can be expanded many times.
import sys
from collections import deque


def main() -> None:
    n, m = map(int, sys.stdin.readline().split())
    friends: list[list[int]] = [[] for _ in range(n + 1)]
    for _ in range(m):
        u, v = map(int, sys.stdin.readline().split())
        friends[u].append(v)
        friends[v].append(u)
    heard = [False] * (n + 1)
    last = 0
    queue = deque([(1, 0)])
    while queue:
        u, day = queue.popleft()
        if not heard[u]:
            heard[u] = True
            last = day
        for v in friends[u]:
            if not heard[v]:
                queue.append((v, day + 1))
    print(last)


if __name__ == "__main__":
    main()
