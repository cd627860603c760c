// Breadth-first search over the cell and the number of walls broken.
#include <cstdio>
#include <queue>
#include <tuple>

const int DOWN[] = {0, 1, 0, -1}, RIGHT[] = {1, 0, -1, 0};
char tile[1002][1003];
bool seen[1002][1002][2];

int main() {
    int rows, cols;
    if (scanf("%d %d", &rows, &cols) != 2) return 1;
    for (int row = 1; row <= rows; row++)
        if (scanf("%1000s", tile[row] + 1) != 1) return 1;
    std::queue<std::tuple<int, int, int, int>> queue;
    for (queue.emplace(1, 1, 0, 1); !queue.empty(); queue.pop()) {
        int row, col, broken, cells;
        std::tie(row, col, broken, cells) = queue.front();
        if (row == rows && col == cols) return printf("%d\n", cells), 0;
        for (int way = 0; way < 4; way++) {
            const int r = row + DOWN[way], c = col + RIGHT[way], walls = broken + (tile[r][c] == '1');
            if (!tile[r][c] || walls > 1 || seen[r][c][walls]) continue;
            seen[r][c][walls] = true;
            queue.emplace(r, c, walls, cells + 1);
        }
    }
    puts("-1");
}
