"""Takes islands off the map until no land is left."""

while (header := input().split()) != ["0", "0"]:
    land = {(row, col) for row in range(int(header[1])) for col, cell in enumerate(input().split()) if cell == "1"}
    islands = 0
    while land:
        islands += 1
        shore = [land.pop()]
        for row, col in shore:
            touching = {(row + down, col + right) for down in (-1, 0, 1) for right in (-1, 0, 1)} & land
            land -= touching
            shore.extend(touching)
    print(islands)
