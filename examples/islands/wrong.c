/* Wrong: `seen` is not cleared between maps, which no input of one map can show. */
#include <stdio.h>

int rows, cols, land[50][50], seen[50][50];

int visit(int row, int col) {
    if (row < 0 || row >= rows || col < 0 || col >= cols || !land[row][col] || seen[row][col]) return 0;
    seen[row][col] = 1;
    for (int near = 0; near < 9; near++) visit(row + near / 3 - 1, col + near % 3 - 1);
    return 1;
}

int main(void) {
    while (scanf("%d %d", &cols, &rows) == 2 && rows > 0) {
        int islands = 0;
        for (int cell = 0; cell < rows * cols; cell++) scanf("%d", &land[cell / cols][cell % cols]);
        for (int cell = 0; cell < rows * cols; cell++) islands += visit(cell / cols, cell % cols);
        printf("%d\n", islands);
    }
}
