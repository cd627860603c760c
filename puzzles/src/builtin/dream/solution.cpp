// Breadth-first search over the cell and Bessie's state there: plain, smelling, or sliding one of four ways.
#include <cstdio>
#include <queue>
#include <tuple>

enum { PLAIN, SMELLING, SLIDING };
const int DOWN[] = {0, 1, 0, -1}, RIGHT[] = {1, 0, -1, 0};
char tile[1002][1002];
bool seen[1002][1002][SLIDING + 4];

int main() {
    int rows, cols;
    if (scanf("%d %d", &rows, &cols) != 2) return 1;
    for (int cell = 0; cell < rows * cols; cell++)
        if (scanf(" %c", &tile[cell / cols + 1][cell % cols + 1]) != 1) return 1;
    std::queue<std::tuple<int, int, int, int>> queue;
    for (queue.emplace(1, 1, PLAIN, 0); !queue.empty(); queue.pop()) {
        int row, col, state, moves;
        std::tie(row, col, state, moves) = queue.front();
        if (row == rows && col == cols) return printf("%d\n", moves), 0;
        auto enter = [&](int way) {
            const int r = row + DOWN[way], c = col + RIGHT[way];
            if (tile[r][c] <= '0' || (tile[r][c] == '3' && state != SMELLING)) return false;
            const int next = tile[r][c] == '4' ? SLIDING + way : tile[r][c] == '2' || state == SMELLING;
            if (!seen[r][c][next]) queue.emplace(r, c, next, moves + 1);
            return seen[r][c][next] = true;
        };
        if (state < SLIDING || !enter(state - SLIDING))
            for (int way = 0; way < 4; way++) enter(way);
    }
    puts("-1");
}
