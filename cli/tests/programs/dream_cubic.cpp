// Right answers to Dream, too slowly: Dijkstra's algorithm, walking each slide anew.
#include <cstdio>
#include <queue>
#include <tuple>

enum { RED, PINK, ORANGE, BLUE, PURPLE };
const int DR[] = {1, 0, -1, 0}, DC[] = {0, 1, 0, -1};

int tile[1002][1002];  // With a red border.
bool done[1002][1002][2];

bool enterable(int r, int c, bool smell) { return tile[r][c] != RED && (tile[r][c] != BLUE || smell); }

int solve(int rows, int cols) {
    std::priority_queue<std::tuple<int, int, int, bool>> queue;  // Moves are negated: the fewest come first.
    queue.emplace(0, 1, 1, false);
    while (!queue.empty()) {
        int moves, row, col;
        bool smell;
        std::tie(moves, row, col, smell) = queue.top();
        queue.pop();
        if (row == rows && col == cols) return -moves;
        if (done[row][col][smell]) continue;
        done[row][col][smell] = true;
        for (int d = 0; d < 4; d++) {
            int r = row, c = col, steps = 0;
            bool smells = smell;
            while ((steps == 0 || tile[r][c] == PURPLE) && enterable(r + DR[d], c + DC[d], smells)) {
                r += DR[d], c += DC[d], steps++;
                smells = tile[r][c] == ORANGE || (smells && tile[r][c] != PURPLE);
            }
            if (!done[r][c][smells]) queue.emplace(moves - steps, r, c, smells);
        }
    }
    return -1;
}

int main() {
    int rows, cols;
    if (scanf("%d %d", &rows, &cols) != 2) return 1;
    for (int r = 1; r <= rows; r++) {
        for (int c = 1; c <= cols; c++) {
            if (scanf("%d", &tile[r][c]) != 1) return 1;
        }
    }
    printf("%d\n", solve(rows, cols));
}
