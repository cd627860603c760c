// Breadth-first search over cell and gravity, with free steps at the front of the queue and flips at its back.
#include <cstdio>
#include <deque>
#include <tuple>

char tile[502][503];
bool seen[502][502][2];

int main() {
    int rows, cols;
    if (scanf("%d %d", &rows, &cols) != 2) return 1;
    std::deque<std::tuple<int, int, int>> queue;
    for (int row = 1; row <= rows; row++) {
        if (scanf("%500s", tile[row] + 1) != 1) return 1;
        for (int col = 1; col <= cols; col++)
            if (tile[row][col] == 'C') queue.emplace_back(row, col, 0);
    }
    while (!queue.empty()) {
        int row, col, flips;
        std::tie(row, col, flips) = queue.front();
        queue.pop_front();
        if (tile[row][col] == 'D') return printf("%d\n", flips), 0;
        if (!tile[row][col] || tile[row][col] == '#' || seen[row][col][flips % 2]) continue;
        seen[row][col][flips % 2] = true;
        const int below = flips % 2 ? row - 1 : row + 1;
        if (tile[below][col] != '#') {
            queue.emplace_front(below, col, flips);
        } else {
            queue.emplace_front(row, col - 1, flips);
            queue.emplace_front(row, col + 1, flips);
            queue.emplace_back(row, col, flips + 1);
        }
    }
    puts("-1");
}
