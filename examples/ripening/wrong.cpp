// Wrong: it spreads from one ripe fruit after another, though all spread at once.
#include <algorithm>
#include <cstdio>
#include <queue>

int rows, cols, slot[1000][1000], day[1000][1000];

void spread(int startRow, int startCol) {
    std::queue<std::pair<int, int>> queue({{startRow, startCol}});
    for (; !queue.empty(); queue.pop()) {
        const auto [row, col] = queue.front();
        for (const auto [r, c] : {std::pair{row - 1, col}, {row + 1, col}, {row, col - 1}, {row, col + 1}})
            if (r >= 0 && r < rows && c >= 0 && c < cols && slot[r][c] == 0 && day[r][c] == 0) {
                day[r][c] = day[row][col] + 1;
                queue.push({r, c});
            }
    }
}

int main() {
    scanf("%d %d", &cols, &rows);
    for (int cell = 0; cell < rows * cols; cell++) scanf("%d", &slot[cell / cols][cell % cols]);
    for (int cell = 0; cell < rows * cols; cell++)
        if (slot[cell / cols][cell % cols] == 1) spread(cell / cols, cell % cols);
    int days = 0;
    for (int cell = 0; cell < rows * cols; cell++) {
        if (slot[cell / cols][cell % cols] == 0 && day[cell / cols][cell % cols] == 0) return puts("-1"), 0;
        days = std::max(days, day[cell / cols][cell % cols]);
    }
    printf("%d\n", days);
}
