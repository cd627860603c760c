// The set of positions after each number of tilts. A cell is 16 * row + column.
#include <cstdio>
#include <set>
#include <utility>

const int DROPPED = -1;
char tile[10 * 16];

int roll(int at, int other, int step) {
    while (at != DROPPED && tile[at + step] != '#' && at + step != other) at = tile[at + step] == 'O' ? DROPPED : at + step;
    return at;
}

int main() {
    int rows, cols, start[2] = {};
    if (scanf("%d %d", &rows, &cols) != 2) return 1;
    for (int row = 0; row < rows; row++)
        if (scanf("%10s", tile + 16 * row) != 1) return 1;
    for (int cell = 0; cell < 16 * rows; cell++)
        if (tile[cell] == 'R' || tile[cell] == 'B') start[tile[cell] == 'B'] = cell;
    std::set<std::pair<int, int>> layer = {{start[0], start[1]}};
    for (int tilts = 1; tilts <= 10; tilts++) {
        std::set<std::pair<int, int>> next;
        for (const auto &marbles : layer)
            for (const int step : {1, 16, -1, -16}) {
                // Red rolls twice, since blue may have been in its way.
                const int early = roll(marbles.first, marbles.second, step), blue = roll(marbles.second, early, step);
                const int red = roll(early, blue, step);
                if (blue == DROPPED) continue;
                if (red == DROPPED) return printf("%d\n", tilts), 0;
                next.emplace(red, blue);
            }
        layer.swap(next);
    }
    puts("-1");
}
