// A solution to Bessie's Dream that is almost right. `gridiff hunt dream my.cpp` shows what it misses.
#include <cstdio>
#include <queue>

struct Bessie {
    int row, col, smells, sliding, moves;
};

const int DOWN[] = {0, 1, 0, -1}, RIGHT[] = {1, 0, -1, 0}, STILL = 4;
int rows, cols, tile[1002][1002];
bool visited[1002][1002][5];
std::queue<Bessie> queue;

bool enter(const Bessie &from, int way) {
    const int row = from.row + DOWN[way], col = from.col + RIGHT[way], colour = tile[row][col];
    if (colour == 0 || (colour == 3 && !from.smells)) return false;
    const int sliding = colour == 4 ? way : STILL;
    if (!visited[row][col][sliding]) queue.push({row, col, colour == 2 || (from.smells && colour != 4), sliding, from.moves + 1});
    return visited[row][col][sliding] = true;
}

int main() {
    scanf("%d %d", &rows, &cols);
    for (int cell = 0; cell < rows * cols; cell++) scanf("%d", &tile[cell / cols + 1][cell % cols + 1]);
    visited[1][1][STILL] = true;
    for (queue.push({1, 1, 0, STILL, 0}); !queue.empty(); queue.pop()) {
        const Bessie bessie = queue.front();
        if (bessie.row == rows && bessie.col == cols) return printf("%d\n", bessie.moves), 0;
        if (bessie.sliding == STILL || !enter(bessie, bessie.sliding))
            for (int way = 0; way < 4; way++) enter(bessie, way);
    }
    puts("-1");
}
