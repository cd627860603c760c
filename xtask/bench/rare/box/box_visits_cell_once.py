# The box enters each cell once, from whichever side.
from collections import deque


def main() -> None:
    h, w = map(int, input().split())
    stride = w + 1
    grid = "#" * stride + "".join(input() + "#" for _ in range(h)) + "#" * stride
    queue, done, had_box = deque([(grid.find("S"), grid.find("B"), 0)]), set(), {grid.find("B")}
    while queue:
        keeper, box, pushes = queue.popleft()
        if grid[box] == "T":
            print(pushes)
            return
        if (keeper, box) in done:
            continue
        done.add((keeper, box))
        for step in (1, stride, -1, -stride):
            if keeper + step != box:
                if grid[keeper + step] != "#":
                    queue.appendleft((keeper + step, box, pushes))
            elif grid[box + step] != "#" and box + step not in had_box:
                had_box.add(box + step)
                queue.append((box, box + step, pushes + 1))
    print(-1)


if __name__ == "__main__":
    main()
