"""Tries every partner for the first person."""


def heaviest_load(weights: list[int]) -> int:
    if not weights:
        return 0
    loads = []
    for partner in range(1, len(weights)):
        others = weights[1:partner] + weights[partner + 1 :]
        loads.append(max(weights[0] + weights[partner], heaviest_load(others)))
    return min(loads)


for _ in range(int(input())):
    input()
    print(heaviest_load([int(word) for word in input().split()]))
