// Breadth-first search over the cell and the set of keys.
#include <cstdio>
#include <queue>
#include <tuple>

const int DOWN[] = {0, 1, 0, -1}, RIGHT[] = {1, 0, -1, 0};
char tile[52][53];
bool seen[52][52][64];

int main() {
    int rows, cols;
    if (scanf("%d %d", &rows, &cols) != 2) return 1;
    std::queue<std::tuple<int, int, int, int>> queue;
    for (int row = 1; row <= rows; row++) {
        if (scanf("%50s", tile[row] + 1) != 1) return 1;
        for (int col = 1; col <= cols; col++)
            if (tile[row][col] == '0') queue.emplace(row, col, 0, 0);
    }
    for (; !queue.empty(); queue.pop()) {
        int row, col, keys, moves;
        std::tie(row, col, keys, moves) = queue.front();
        const char here = tile[row][col];
        if (here == '1') return printf("%d\n", moves), 0;
        if (here >= 'a') keys |= 1 << (here - 'a');
        const bool is_locked = here >= 'A' && here <= 'F' && !(keys >> (here - 'A') & 1);
        if (!here || here == '#' || is_locked || seen[row][col][keys]) continue;
        seen[row][col][keys] = true;
        for (int way = 0; way < 4; way++) queue.emplace(row + DOWN[way], col + RIGHT[way], keys, moves + 1);
    }
    puts("-1");
}
