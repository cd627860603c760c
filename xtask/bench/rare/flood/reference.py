# Plays out each minute, with the sets of cells that the water and the hedgehog have just reached.
Cells = set[tuple[int, int]]


def around(cells: Cells) -> Cells:
    return {near for r, c in cells for near in ((r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c))}


def main() -> None:
    h, w = map(int, input().split())
    grid = [input() for _ in range(h)]

    def find(marks: str) -> Cells:
        return {(r, c) for r in range(h) for c in range(w) if grid[r][c] in marks}

    water, hedgehog, den, dry, untrodden = find("*"), find("S"), find("T"), find(".S"), find(".")
    minutes = 0
    while hedgehog:
        minutes += 1
        if around(hedgehog) & den:
            print(minutes)
            return
        water = around(water) & dry
        dry -= water
        hedgehog = around(hedgehog) & dry & untrodden
        untrodden -= hedgehog
    print(-1)


if __name__ == "__main__":
    main()
